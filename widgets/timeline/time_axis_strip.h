#pragma once

#include "widgets/timeline/strip.h"

namespace calltune {

/// The labelled time axis under the other strips.
class TimeAxisStrip : public Strip
{
public:
    explicit TimeAxisStrip(TimelineState& state);

private:
    void prepareAxes() override;
    void drawContent(QPainter& painter, const QRect& part) override;

    QSharedPointer<QCPAxisTickerText> m_ticker = QSharedPointer<QCPAxisTickerText>::create();
};

} // namespace calltune
