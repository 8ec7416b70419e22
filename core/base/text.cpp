#include "core/base/text.h"

#include <QCollator>
#include <QLocale>

namespace calltune {

QString quoted(const QString& text)
{
    constexpr int longest = 80;
    return '"' + (text.size() > longest ? text.left(longest) + "..." : text) + '"';
}

QString someOf(const QStringList& names, int most)
{
    const QString shown = names.mid(0, most).join(", ");
    return names.size() > most ? shown + QString(" and %1 more").arg(names.size() - most) : shown;
}

QString counted(qint64 count, const QString& singular, const QString& plural)
{
    const QString noun = count == 1 ? singular : plural.isEmpty() ? singular + 's' : plural;
    return QLocale(QLocale::English).toString(count) + ' ' + noun;
}

QString folded(const QString& name)
{
    return name.normalized(QString::NormalizationForm_KC)
        .toCaseFolded()
        .replace('_', ' ')
        .replace(u'’', '\'')
        .simplified();
}

void sortNaturally(QStringList& names)
{
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    // The collator takes "01" and "1" for equal.
    names.sort();
    std::ranges::stable_sort(names, collator);
}

} // namespace calltune
