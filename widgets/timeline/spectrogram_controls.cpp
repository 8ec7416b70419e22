#include "widgets/timeline/spectrogram_controls.h"

#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/colour_map.h"
#include "widgets/timeline/timeline.h"

#include <QtWidgets>

namespace calltune {
namespace {

/// The data of a list's first item, which leaves the choice to the recording.
constexpr int automaticChoice = -1;

QIcon rampIcon(ColourMap map, QSize size)
{
    const auto colours = coloursOf(map);
    const QImage ramp(reinterpret_cast<const uchar*>(colours.constData()), 256, 1, QImage::Format_RGB32);
    return QPixmap::fromImage(ramp.scaled(size));
}

} // namespace

SpectrogramControls::SpectrogramControls(QWidget* parent)
    : QWidget(parent),
      m_axis(new QComboBox),
      m_fftSize(new QComboBox),
      m_lowKilohertz(new QDoubleSpinBox),
      m_highKilohertz(new QDoubleSpinBox),
      m_brightness(new QSlider(Qt::Horizontal)),
      m_contrast(new QSlider(Qt::Horizontal)),
      m_followsBackground(new QCheckBox(tr("Follow each recording's background"))),
      m_colourMap(new QComboBox),
      m_channel(new QComboBox)
{
    m_axis->addItem({}, automaticChoice);
    for (const auto axis : {FrequencyAxis::Mel, FrequencyAxis::Linear, FrequencyAxis::Log})
        m_axis->addItem(nameOf(axis), int(axis));
    m_fftSize->addItem({}, automaticChoice);
    for (int size = DisplaySettings::leastFftSize; size <= DisplaySettings::mostFftSize; size *= 2)
        m_fftSize->addItem({}, size);
    for (auto* box : {m_lowKilohertz, m_highKilohertz}) {
        box->setDecimals(3);
        box->setSuffix(" kHz");
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
        box->setKeyboardTracking(false);
    }
    m_brightness->setRange(-DisplaySettings::mostBrightnessDb, DisplaySettings::mostBrightnessDb);
    m_contrast->setRange(-DisplaySettings::mostRangeDb, -DisplaySettings::leastRangeDb);
    m_colourMap->setIconSize({56, 12});
    for (const auto map : {ColourMap::Magma, ColourMap::Viridis, ColourMap::Cividis, ColourMap::Grey})
        m_colourMap->addItem(rampIcon(map, m_colourMap->iconSize()), nameOf(map), int(map));
    auto* reset = new QPushButton(tr("Reset"));
    connect(reset, &QPushButton::clicked, this, [this] {
        setSettings({});
        emit edited(m_settings);
    });

    auto* form = new QFormLayout(this);
    const auto addRow = [form](const QString& name, QWidget* editor, const QString& help) {
        editor->setToolTip(help);
        const auto* button = qobject_cast<QAbstractButton*>(editor);
        editor->setAccessibleName(button ? button->text() : name);
        form->addRow(name, editor);
    };
    addRow(tr("Axis"), m_axis, tr("How frequencies are spaced. Automatic is mel, or linear for ultrasound."));
    addRow(tr("FFT size"), m_fftSize, tr("A small size sharpens time, and a large one sharpens frequency."));
    addRow(tr("Highest frequency"), m_highKilohertz, tr("The top of the spectrogram. Ctrl+wheel zooms there too."));
    addRow(tr("Lowest frequency"), m_lowKilohertz, tr("The bottom of the spectrogram. Ctrl+wheel zooms there too."));
    addRow(tr("Channel"), m_channel, tr("The channel to show, or the mean of all."));
    addRow(tr("Colours"), m_colourMap, tr("All are safe for colour-blind people. Grey suits print."));
    addRow(tr("Contrast"), m_contrast, tr("The range of levels that the colours span, from 120 dB to 20 dB."));
    addRow(tr("Brightness"), m_brightness, tr("Shows every sound as up to 50 dB quieter or louder."));
    addRow({}, m_followsBackground,
           tr("Quiet and loud recordings look alike. Turn this off to compare levels between recordings."));
    addRow({}, reset, tr("Goes back to the default display."));

    setRecording(0, 0);
    connectEditors();
}

void SpectrogramControls::control(Timeline& timeline)
{
    connect(this, &SpectrogramControls::edited, &timeline, &Timeline::setDisplaySettings);
    connect(&timeline, &Timeline::displayChanged, this, &SpectrogramControls::setSettings);
    connect(&timeline, &Timeline::recordingChanged, this,
            [this](double, int sampleRate, int channels) { setRecording(sampleRate, channels); });
    setRecording(timeline.sampleRate(), timeline.channelCount());
    setSettings(timeline.displaySettings());
}

void SpectrogramControls::setRecording(int sampleRate, int channels)
{
    constexpr int usualRate = 48000;
    m_sampleRate = sampleRate > 0 ? sampleRate : usualRate;
    m_channels = channels;

    const QScopedValueRollback showing(m_showing, true);
    const DisplaySettings automatic;
    m_axis->setItemText(0, tr("Automatic (%1)").arg(nameOf(automatic.scaleFor(m_sampleRate).axis)));
    m_fftSize->setItemText(0, tr("Automatic (%1)").arg(automatic.fftSizeFor(m_sampleRate)));
    for (int i = 1; i < m_fftSize->count(); ++i) {
        const double size = m_fftSize->itemData(i).toInt();
        const double milliseconds = 1000 * size / m_sampleRate;
        m_fftSize->setItemText(i, tr("%1 (%2 ms, %3)")
                                      .arg(size)
                                      .arg(milliseconds, 0, 'f', milliseconds < 10 ? 1 : 0)
                                      .arg(frequencyText(m_sampleRate / size)));
    }
    m_channel->clear();
    m_channel->addItem(channels > 1 ? tr("All, mixed") : tr("Mono"), mixedChannels);
    for (int channel = 0; channels > 1 && channel < channels; ++channel)
        m_channel->addItem(tr("Channel %1").arg(channel + 1), channel);
    m_channel->setEnabled(channels > 1);
    showSettings();
}

void SpectrogramControls::setSettings(const DisplaySettings& settings)
{
    m_settings = settings;
    showSettings();
}

void SpectrogramControls::connectEditors()
{
    const auto on = [this](auto* editor, auto signal, auto change) {
        connect(editor, signal, this, [this, change] {
            if (m_showing)
                return;
            change();
            showSettings();
            emit edited(m_settings);
        });
    };
    const auto choice = [](const QComboBox* list) { return list->currentData().toInt(); };
    on(m_axis, &QComboBox::currentIndexChanged, [=, this] {
        m_settings.axis =
            choice(m_axis) == automaticChoice ? std::nullopt : std::optional(FrequencyAxis(choice(m_axis)));
    });
    on(m_fftSize, &QComboBox::currentIndexChanged, [=, this] {
        m_settings.fftSize = choice(m_fftSize) == automaticChoice ? std::nullopt : std::optional(choice(m_fftSize));
    });
    for (auto* box : {m_lowKilohertz, m_highKilohertz})
        on(box, &QDoubleSpinBox::valueChanged, [this] {
            const bool all = m_lowKilohertz->value() == m_lowKilohertz->minimum() &&
                             m_highKilohertz->value() == m_highKilohertz->maximum();
            m_settings.band = all ? Band() : Band{1000 * m_lowKilohertz->value(), 1000 * m_highKilohertz->value()};
        });
    on(m_channel, &QComboBox::currentIndexChanged, [=, this] { m_settings.channel = choice(m_channel); });
    on(m_colourMap, &QComboBox::currentIndexChanged,
       [=, this] { m_settings.colourMap = ColourMap(choice(m_colourMap)); });
    on(m_contrast, &QSlider::valueChanged, [this] { m_settings.rangeDb = -m_contrast->value(); });
    on(m_brightness, &QSlider::valueChanged, [this] { m_settings.brightnessDb = m_brightness->value(); });
    on(m_followsBackground, &QCheckBox::toggled,
       [this] { m_settings.followsBackground = m_followsBackground->isChecked(); });
}

void SpectrogramControls::showSettings()
{
    const QScopedValueRollback showing(m_showing, true);
    const auto choose = [](QComboBox* list, int data) { list->setCurrentIndex(list->findData(data)); };
    choose(m_axis, m_settings.axis ? int(*m_settings.axis) : automaticChoice);
    choose(m_fftSize, m_settings.fftSize.value_or(automaticChoice));
    choose(m_channel, m_settings.channelFor(m_channels));
    choose(m_colourMap, int(m_settings.colourMap));
    m_contrast->setValue(-m_settings.rangeDb);
    m_brightness->setValue(m_settings.brightnessDb);
    m_followsBackground->setChecked(m_settings.followsBackground);

    constexpr double narrowestHz = 10;
    const auto scale = m_settings.scaleFor(m_sampleRate);
    const Band whole = FrequencyScale::whole(scale.axis, m_sampleRate).band;
    m_lowKilohertz->setRange(whole.lowHz / 1000, std::max(scale.band.lowHz, scale.band.highHz - narrowestHz) / 1000);
    m_highKilohertz->setRange(std::min(scale.band.highHz, scale.band.lowHz + narrowestHz) / 1000, whole.highHz / 1000);
    m_lowKilohertz->setValue(scale.band.lowHz / 1000);
    m_highKilohertz->setValue(scale.band.highHz / 1000);
}

} // namespace calltune
