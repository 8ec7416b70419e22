#include "app/gui/segments/segment_export_dialog.h"

#include "widgets/common/controls.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QLabel>
#include <QPushButton>

namespace calltune {

SegmentExportDialog::SegmentExportDialog(const SegmentRequest& earlier, const QString& source, QWidget* parent)
    : QDialog(parent),
      m_format(new QComboBox),
      m_length(new QDoubleSpinBox),
      m_audio(new QCheckBox(tr("&Audio"))),
      m_mel(new QCheckBox(tr("&Mel spectrograms")))
{
    setWindowTitle(tr("Export Segments"));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const SegmentFormat* format : segmentFormats())
        m_format->addItem(format->title);
    m_format->setCurrentText(earlier.format->title);
    m_length->setRange(0.01, 600);
    m_length->setSuffix(tr(" s"));
    m_length->setValue(earlier.pieceSeconds);
    m_audio->setChecked(earlier.cropsAudio);
    m_mel->setChecked(earlier.cropsMel);
    describe(m_format, tr("Format"), tr("What to write"));
    describe(m_length, tr("Length"), tr("The length of a chunk, and the least length of a stretch of noise"));
    describe(m_audio, tr("Audio crops"), tr("Also writes each piece as a WAV file, at its recording's rate"));
    describe(m_mel, tr("Mel crops"), tr("Also writes each piece's mel spectrogram in dB, as an .npy file"));

    QLabel* description = plainLabel({}, true);
    description->setMinimumHeight(2 * fontMetrics().lineSpacing());
    description->setAlignment(Qt::AlignTop);
    auto* crops = new QHBoxLayout;
    crops->addWidget(m_audio);
    crops->addWidget(m_mel, 1);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole)->setDefault(true);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->addRow(tr("Scores"), plainLabel(source));
    form->addRow(tr("&Format"), m_format);
    form->addRow(QString(), description);
    form->addRow(tr("&Length"), m_length);
    form->addRow(tr("Crops"), crops);
    form->addRow(buttons);

    const auto followFormat = [this, description] {
        const SegmentFormat& format = *segmentFormats()[m_format->currentIndex()];
        description->setText(format.description);
        for (QWidget* control : std::initializer_list<QWidget*>{m_length, m_audio, m_mel})
            control->setEnabled(format.hasPieces);
    };
    connect(m_format, &QComboBox::currentIndexChanged, this, followFormat);
    followFormat();
    resize(560, heightForWidth(560));
}

SegmentRequest SegmentExportDialog::request() const
{
    return {
        {}, segmentFormats()[m_format->currentIndex()], m_length->value(), m_audio->isChecked(), m_mel->isChecked()};
}

} // namespace calltune
