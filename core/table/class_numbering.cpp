#include "core/table/class_numbering.h"

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/table/score_table.h"

#include <QSet>

namespace calltune {

int ClassNumbering::numberOf(const QString& name, const SpeciesName& others)
{
    auto known = m_byName.constFind(name);
    if (known == m_byName.cend())
        known = m_byName.insert(name, numberOfKey(m_catalogue.add(name, others)));
    return *known;
}

std::vector<int> ClassNumbering::numbersOfColumns(const QStringList& names)
{
    std::vector<int> numbers;
    QSet<int> used;
    for (const QString& name : names) {
        int number = numberOf(name);
        if (number >= 0 && used.contains(number))
            number = m_byName[name] = numberOfKey(m_catalogue.addDistinct(name));
        if (number >= 0 && used.contains(number))
            throw Error(QString("has two columns for the class %1.").arg(quoted(name)));
        used << number;
        numbers.push_back(number);
    }
    return numbers;
}

int ClassNumbering::numberOfKey(const QString& key)
{
    if (std::ranges::any_of(m_ignored, [&](const QString& name) { return m_catalogue.find(name) == key; }))
        return -1;
    if (!m_byKey.contains(key)) {
        if (m_keys.size() == maxClasses)
            throw Error(QString("The tables name over %1. Is a column of ids taken for the class?")
                            .arg(counted(maxClasses, "class", "classes")));
        m_byKey.insert(key, int(m_keys.size()));
        m_keys << key;
    }
    return m_byKey[key];
}

} // namespace calltune
