#include "widgets/timeline/timeline.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/heat_map_strip.h"
#include "widgets/timeline/lanes_strip.h"
#include "widgets/timeline/marker_overlay.h"
#include "widgets/timeline/overview_strip.h"
#include "widgets/timeline/spectrogram_strip.h"
#include "widgets/timeline/time_axis_strip.h"
#include "widgets/timeline/timeline_navigation.h"

namespace calltune {
namespace {

constexpr int stripGap = 6;

} // namespace

/// The gap between the spectrogram and the lanes, by which the user shares the height between them.
class TimelineDivider : public QWidget
{
public:
    TimelineDivider(QWidget* parent, std::function<void(std::optional<int> y)> moved)
        : QWidget(parent), m_moved(std::move(moved))
    {
        setObjectName("divider");
        setCursor(Qt::SplitVCursor);
        setToolTip(Timeline::tr("Drag to share the height; double-click to reset"));
    }

private:
    void mousePressEvent(QMouseEvent*) override {}
    void mouseMoveEvent(QMouseEvent* event) override { m_moved(y() + qRound(event->position().y()) - height() / 2); }
    void mouseDoubleClickEvent(QMouseEvent*) override { m_moved({}); }

    std::function<void(std::optional<int>)> m_moved;
};

/// In the order of construction: all the rest refer to the state, and so go before it does.
struct Timeline::Parts {
    explicit Parts(Timeline& timeline)
        : navigation(state, timeline),
          divider(&timeline,
                  [this, &timeline](std::optional<int> y) {
                      chosenShare.reset();
                      if (y)
                          chosenShare = double(*y - spectrogram.y()) / std::max(1, timeAxis.y() - spectrogram.y());
                      timeline.arrange();
                  }),
          markers(state, overview, spectrogram, timeAxis, &timeline)
    {
    }

    std::array<Strip*, 5> strips() { return {&overview, &spectrogram, &lanes, &heatMap, &timeAxis}; }
    SpeciesStrip& species() { return heatMapShown ? static_cast<SpeciesStrip&>(heatMap) : lanes; }
    PictureStrip& stripOf(PictureRole role)
    {
        return role == PictureRole::View ? static_cast<PictureStrip&>(spectrogram) : overview;
    }

    TimelineState state;
    TimelineNavigation navigation;
    OverviewStrip overview{state};
    SpectrogramStrip spectrogram{state, overview};
    LanesStrip lanes{state};
    HeatMapStrip heatMap{state};
    TimeAxisStrip timeAxis{state};
    TimelineDivider divider;
    MarkerOverlay markers;
    bool heatMapShown = false;
    std::optional<double> chosenShare; ///< The spectrogram's part of the height that it shares with the lanes.
};

Timeline::Timeline(QWidget* parent) : QWidget(parent), m_parts(std::make_unique<Parts>(*this))
{
    setFocusPolicy(Qt::StrongFocus);
    setAccessibleName(tr("Timeline"));
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(320, 200);
    for (auto* strip : m_parts->strips())
        strip->setParent(this);
    m_parts->markers.raise();
    for (const auto role : {PictureRole::View, PictureRole::Overview})
        m_parts->stripOf(role).onPictureWanted = [this, role](const PictureRequest& request) {
            emit pictureRequested(role, request);
        };

    const auto* state = &m_parts->state;
    connect(state, &TimelineState::recordingChanged, this, &Timeline::arrange);
    connect(state, &TimelineState::recordingChanged, this, &Timeline::recordingChanged);
    connect(state, &TimelineState::hovered, this, &Timeline::hovered);
    connect(state, &TimelineState::hoverLeft, this, &Timeline::hoverLeft);
    connect(state, &TimelineState::cursorMoved, this, &Timeline::cursorMoved);
    connect(state, &TimelineState::selectionChanged, this, &Timeline::selectionChanged);
    connect(state, &TimelineState::spanChanged, this, &Timeline::visibleSpanChanged);
    connect(state, &TimelineState::speciesClicked, this, &Timeline::speciesClicked);
    connect(state, &TimelineState::pinToggled, this, &Timeline::pinToggled);
    connect(state, &TimelineState::playRequested, this, &Timeline::playRequested);
    connect(state, &TimelineState::segmentDragged, this, &Timeline::segmentDragged);
    connect(state, &TimelineState::menuRequested, this, &Timeline::menuRequested);
    connect(state, &TimelineState::displayChanged, this, &Timeline::displayChanged);
    arrange();
}

Timeline::~Timeline() = default;

void Timeline::setRecording(double seconds, int sampleRate, int channels, std::optional<QDateTime> clock)
{
    m_parts->state.setRecording({seconds, sampleRate, channels, std::move(clock)});
}

int Timeline::sampleRate() const
{
    return m_parts->state.recording().sampleRate;
}

int Timeline::channelCount() const
{
    return m_parts->state.recording().channels;
}

void Timeline::setLaneModel(LaneModel* model)
{
    if (auto* before = m_parts->lanes.model())
        disconnect(before, &LaneModel::changed, this, &Timeline::arrange);
    m_parts->lanes.setModel(model);
    m_parts->heatMap.setModel(model);
    if (model)
        connect(model, &LaneModel::changed, this, &Timeline::arrange);
    arrange();
}

void Timeline::setLabelBoxes(std::vector<LabelBox> boxes)
{
    m_parts->spectrogram.setLabelBoxes(std::move(boxes));
}

void Timeline::setHeatMapShown(bool shown)
{
    m_parts->heatMapShown = shown;
    arrange();
}

void Timeline::revealSpecies(int position)
{
    m_parts->species().reveal(position);
}

DisplaySettings Timeline::displaySettings() const
{
    return m_parts->state.display();
}

void Timeline::setDisplaySettings(const DisplaySettings& settings)
{
    m_parts->state.setDisplay(settings);
}

Span Timeline::visibleSpan() const
{
    return m_parts->state.span();
}

void Timeline::showSpan(Span span)
{
    m_parts->state.setSpan(span);
}

double Timeline::cursorSeconds() const
{
    return m_parts->state.cursor();
}

void Timeline::setCursorSeconds(double seconds)
{
    m_parts->state.setCursor(seconds);
}

std::optional<Span> Timeline::selectedSpan() const
{
    const auto selection = m_parts->state.selection();
    return selection ? std::optional(selection->span) : std::nullopt;
}

Band Timeline::selectedBand() const
{
    const auto selection = m_parts->state.selection();
    return selection ? selection->band : Band();
}

void Timeline::setSelection(std::optional<Span> span, Band band)
{
    m_parts->state.setSelection(span ? std::optional(TimelineState::Selection{*span, band}) : std::nullopt);
}

void Timeline::setPlayhead(std::optional<double> seconds)
{
    m_parts->state.setPlayhead(seconds);
}

QList<QAction*> Timeline::navigationActions() const
{
    return m_parts->navigation.actions();
}

bool Timeline::paintView(QPaintDevice& device)
{
    QCPPainter painter;
    if (!painter.begin(&device))
        return false;
    painter.setMode(QCPPainter::pmVectorized, painter.paintEngine()->type() != QPaintEngine::Raster);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    const double scale = device.width() / device.devicePixelRatio() / width();
    painter.scale(scale, scale);
    painter.fillRect(rect(), Theme::current().panel);
    for (auto* strip : m_parts->strips()) {
        if (strip->isHidden())
            continue;
        painter.save();
        painter.translate(strip->pos());
        strip->paintOn(painter);
        painter.restore();
    }
    painter.setClipRect(rect());
    m_parts->markers.drawMarkers(painter);
    return painter.end();
}

PictureRequest Timeline::pictureRequest(PictureRole role) const
{
    return m_parts->stripOf(role).wantedPicture();
}

void Timeline::setPicture(PictureRole role, const Picture& picture)
{
    m_parts->stripOf(role).setPicture(picture);
}

void Timeline::showAudioProblem(const QString& message)
{
    m_parts->spectrogram.setProblem(message);
}

QSize Timeline::sizeHint() const
{
    return {940, 590};
}

void Timeline::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::MoveToNextPage))
        m_parts->species().scrollPages(1);
    else if (event->matches(QKeySequence::MoveToPreviousPage))
        m_parts->species().scrollPages(-1);
    else if (!m_parts->navigation.handleKey(event->keyCombination()))
        QWidget::keyPressEvent(event);
}

void Timeline::resizeEvent(QResizeEvent*)
{
    arrange();
}

void Timeline::paintEvent(QPaintEvent*)
{
    QPainter painter(this);
    painter.fillRect(rect(), Theme::current().panel);
    if (m_parts->state.recording().seconds <= 0) {
        painter.setPen(Theme::current().faintText);
        painter.drawText(rect(), Qt::AlignCenter, tr("No recording"));
    }
}

void Timeline::arrange()
{
    Parts& parts = *m_parts;
    const auto* model = parts.lanes.model();
    const bool hasRecording = parts.state.recording().seconds > 0;
    const bool hasAudio = parts.state.hasAudio();
    const bool hasScores =
        hasRecording && model && (parts.heatMapShown ? model->speciesCount() : model->laneCount()) > 0;

    const int line = fontMetrics().height();
    const int overviewHeight = hasAudio ? 2 * line : line;
    const int top = stripGap + overviewHeight + stripGap;
    const int bottom = height() - parts.timeAxis.height();
    const int shared = bottom - top - stripGap;
    int upper = bottom - top;
    if (hasScores && !hasAudio) {
        upper = line;
    } else if (hasScores) {
        const int most = shared * 11 / 20;
        const int lower = parts.heatMapShown ? most : std::min(most, parts.lanes.comfortableHeight());
        upper = parts.chosenShare ? qRound(*parts.chosenShare * (bottom - top)) : shared - lower;
        upper = std::max(2 * line, std::min(upper, shared - 2 * line));
    }

    const auto place = [this](QWidget& part, int y, int height, bool shown) {
        part.setGeometry(0, y, width(), std::max(1, height));
        part.setVisible(shown);
    };
    place(parts.overview, stripGap, overviewHeight, hasRecording);
    place(parts.spectrogram, top, upper, hasRecording);
    place(parts.divider, top + upper, stripGap, hasScores && hasAudio);
    place(parts.lanes, top + upper + stripGap, shared - upper, hasScores && !parts.heatMapShown);
    place(parts.heatMap, top + upper + stripGap, shared - upper, hasScores && parts.heatMapShown);
    place(parts.timeAxis, bottom, parts.timeAxis.height(), hasRecording);
    place(parts.markers, 0, height(), true);
}

} // namespace calltune
