#pragma once

#include <QStringList>

#include <string_view>

namespace calltune {

inline QString toQString(std::string_view utf8)
{
    return QString::fromUtf8(utf8.data(), qsizetype(utf8.size()));
}

/// A user's name or value in quotes, cut short if it would swamp a message.
QString quoted(const QString& text);

/// "a, b, c and 12 more"
QString someOf(const QStringList& names, int most = 3);

/// "1 row", "12,000 rows". The plural defaults to the singular with an s.
QString counted(qint64 count, const QString& singular, const QString& plural = {});

/// The form in which names compare: no letter case, one form of each accent, single spaces for spaces and underscores.
QString folded(const QString& name);

/// Sorts as people count: "site 2" comes before "site 10".
void sortNaturally(QStringList& names);

/// To this many significant digits, as a person would type it.
inline double roundedToDigits(double value, int digits)
{
    return QString::number(value, 'g', digits).toDouble();
}

} // namespace calltune
