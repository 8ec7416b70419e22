#include "widgets/timeline/time_axis_strip.h"

#include "widgets/theme/theme.h"
#include "widgets/timeline/axis_text.h"
#include "widgets/timeline/axis_ticks.h"

namespace calltune {

TimeAxisStrip::TimeAxisStrip(TimelineState& state) : Strip(state)
{
    setObjectName("timeAxis");
    setAccessibleName(tr("Time axis"));
    setFixedHeight(fontMetrics().height() + 10);
    xAxis->setVisible(true);
    xAxis->setTicker(m_ticker);
}

void TimeAxisStrip::prepareAxes()
{
    auto margins = axisRect()->margins();
    margins.setBottom(height() - 1);
    axisRect()->setMargins(margins);

    const Span span = shownSpan();
    const auto& clock = state().recording().clock;
    const QFontMetrics metrics(xAxis->tickLabelFont());
    const int room = metrics.horizontalAdvance(timeText(span.end, span.length() < 15 ? 3 : 0, clock) + "0000000");
    const double step = roundTimeStep(secondsAt(room) - secondsAt(0));
    const int decimals = std::max(0, int(std::ceil(-std::log10(step) - 1e-9)));
    // Ticks fall on round times of the clock, not round distances from the start.
    const double offset = clock ? clock->time().msecsSinceStartOfDay() / 1000.0 : 0;

    m_ticker->clear();
    for (auto n = std::int64_t(std::ceil((span.start + offset) / step)); double(n) * step - offset <= span.end; ++n) {
        const double seconds = double(n) * step - offset;
        const QString text = timeText(seconds, decimals, clock);
        const bool fits = xOf(seconds) + metrics.horizontalAdvance(text) / 2.0 <= width();
        m_ticker->addTick(seconds, fits ? text : QString());
    }
}

void TimeAxisStrip::drawContent(QPainter& painter, const QRect&)
{
    const auto& clock = state().recording().clock;
    if (!clock)
        return;
    const QDate date = clock->addSecs(qint64(shownSpan().start)).date();
    painter.setFont(xAxis->tickLabelFont());
    painter.setPen(Theme::current().faintText);
    painter.drawText(rect().adjusted(10, 7, 0, 0), Qt::AlignLeft | Qt::AlignTop, date.toString(Qt::ISODate));
}

} // namespace calltune
