#include "core/table/class_catalogue.h"

#include "core/base/text.h"

#include <algorithm>

namespace calltune {
namespace {

/// The most telling first. A code of no letters or digits, such as "?", tells nothing.
QStringList foldedNames(const QString& name, const SpeciesName& names)
{
    QStringList all;
    for (const QString& each : {name, names.scientific, names.common, names.code}) {
        if (std::ranges::any_of(each, [](QChar c) { return c.isLetterOrNumber(); }))
            all << folded(each);
    }
    return all;
}

void fillGaps(SpeciesName& names, const SpeciesName& from)
{
    for (const auto field : {&SpeciesName::code, &SpeciesName::scientific, &SpeciesName::common}) {
        if ((names.*field).isEmpty())
            names.*field = from.*field;
    }
}

} // namespace

void ClassCatalogue::addSpecies(const SpeciesName& species)
{
    for (const QString& name : foldedNames({}, species)) {
        m_speciesByName.insert(name, int(m_species.size()));
        noteFirstWord(name);
    }
    m_species.push_back(species);
}

void ClassCatalogue::addAlias(const QString& from, const QString& to)
{
    m_aliases.insert(folded(from), to);
    noteFirstWord(folded(from));
}

QString ClassCatalogue::add(const QString& name, const SpeciesName& others)
{
    const SpeciesName names = completed(name, others);
    QString key = find(name, names);
    if (key.isEmpty())
        key = name;
    learn(key, name, names);
    return key;
}

QString ClassCatalogue::addDistinct(const QString& name, const SpeciesName& others)
{
    learn(name, name, completed(name, others));
    return name;
}

QString ClassCatalogue::find(const QString& name) const
{
    return m_classes.contains(name) ? name : find(name, completed(name, {}));
}

bool ClassCatalogue::isSpecies(const QString& name) const
{
    return m_speciesByName.contains(folded(name));
}

QString ClassCatalogue::displayName(const QString& key, NameStyle style) const
{
    const SpeciesName names = namesOf(key);
    const QString name = style == NameStyle::Common       ? names.common
                         : style == NameStyle::Scientific ? names.scientific
                         : style == NameStyle::Code       ? names.code
                                                          : key;
    return name.isEmpty() ? key : name;
}

SpeciesName ClassCatalogue::completed(const QString& name, SpeciesName names) const
{
    // BirdNET's own labels read "Genus species_Common name".
    if (name.count('_') == 1 && name.section('_', 0, 0).contains(' '))
        fillGaps(names, {{}, name.section('_', 0, 0), name.section('_', 1)});
    // Twice, so that one table's scientific name leads to another table's code.
    for (int pass = 0; pass < 2 && !m_species.empty(); ++pass) {
        for (const QString& each : foldedNames(name, names)) {
            QList<int> lines = m_speciesByName.values(each);
            std::ranges::sort(lines);
            for (const int line : lines)
                fillGaps(names, m_species[line]);
        }
    }
    return names;
}

QString ClassCatalogue::find(const QString& name, const SpeciesName& names) const
{
    QStringList candidates = foldedNames(name, names);
    if (const QString alias = m_aliases.value(folded(name)); !alias.isEmpty())
        candidates.prepend(folded(alias));
    else if (m_classes.contains(name))
        return name;
    // Rainforest Connection's species 3 is the column s3, and 3.0 once a data frame has held it beside a gap.
    const QString number = name.endsWith(".0") ? name.chopped(2) : name.mid(name.startsWith('s') ? 1 : 0);
    if (!number.isEmpty() && std::ranges::all_of(number, [](QChar c) { return c.isDigit(); }))
        candidates << number << 's' + number;
    for (const QString& candidate : candidates) {
        if (const auto key = m_keyByName.constFind(candidate); key != m_keyByName.cend())
            return *key;
    }
    return {};
}

void ClassCatalogue::noteFirstWord(const QString& foldedName)
{
    if (const qsizetype space = foldedName.indexOf(' '); space > 0)
        m_firstWords.insert(foldedName.left(space));
}

void ClassCatalogue::learn(const QString& key, const QString& name, const SpeciesName& names)
{
    fillGaps(m_classes[key], names);
    for (const QString& each : foldedNames(name, names)) {
        if (!m_keyByName.contains(each))
            m_keyByName.insert(each, key);
        noteFirstWord(each);
    }
}

} // namespace calltune
