#include "core/audio/clock_time.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace calltune {

std::optional<QDateTime> clockTimeOf(const QString& name)
{
    // Song Meters put a $ between the two when their clock is set by GPS.
    static const QRegularExpression stamp(
        R"((?<!\d)(\d{4})-?(\d\d)-?(\d\d)[_$T -](\d\d)[-:.]?(\d\d)[-:.]?(\d\d)(?!\d)(?!.*[/\\]))");
    for (const QRegularExpressionMatch& match : stamp.globalMatch(name)) {
        const auto field = [&](int group) { return match.capturedView(group).toInt(); };
        const QDate date(field(1), field(2), field(3));
        const QTime time(field(4), field(5), field(6));
        if (date.isValid() && time.isValid())
            return QDateTime(date, time, QTimeZone::utc());
    }
    return {};
}

QDate dateIn(const QString& name)
{
    // Not within a hexadecimal id.
    static const QRegularExpression stamp(R"((?<![\da-fA-F])(19[5-9]\d|20\d\d)(-?)(\d\d)\2(\d\d)(?![\da-fA-F]))");
    for (const QRegularExpressionMatch& match : stamp.globalMatch(name)) {
        if (const QDate date(match.capturedView(1).toInt(), match.capturedView(3).toInt(),
                             match.capturedView(4).toInt());
            date.isValid())
            return date;
    }
    return {};
}

} // namespace calltune
