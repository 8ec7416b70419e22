#pragma once

#include "core/table/class_catalogue.h"

namespace calltune {

/// Numbers class keys from 0, in the order in which they come.
class ClassNumbering
{
public:
    /// `ignored` holds names as the user typed them.
    ClassNumbering(ClassCatalogue& catalogue, QStringList ignored)
        : m_catalogue(catalogue), m_ignored(std::move(ignored))
    {
    }

    /// The number of the class with these names; -1 for one that is ignored.
    int numberOf(const QString& name, const SpeciesName& others = {});
    /// Likewise for the columns of one table, which are different classes whatever their names have in common.
    std::vector<int> numbersOfColumns(const QStringList& names);

    /// Whether a class of any source, or a table of names, has this name.
    bool knows(const QString& name) const { return m_catalogue.isSpecies(name) || !m_catalogue.find(name).isEmpty(); }
    const ClassCatalogue& catalogue() const { return m_catalogue; }

    const QStringList& keys() const { return m_keys; }

private:
    int numberOfKey(const QString& key);

    ClassCatalogue& m_catalogue;
    QStringList m_ignored;
    QStringList m_keys;
    QHash<QString, int> m_byKey;
    QHash<QString, int> m_byName;
};

} // namespace calltune
