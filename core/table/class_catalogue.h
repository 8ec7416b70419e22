#pragma once

#include <QHash>
#include <QSet>
#include <QStringList>

#include <vector>

namespace calltune {

enum class NameStyle { AsGiven, Common, Scientific, Code };

/// The names of one species. Any may be empty.
struct SpeciesName {
    QString code;
    QString scientific;
    QString common;
};

/// The classes of a project. Each has one key, the name that it first came under, which tables, labels and recipes
/// use. Any of its other names finds it too.
class ClassCatalogue
{
public:
    /// A line of a table of names. Add these first.
    void addSpecies(const SpeciesName& species);
    /// The user's word that the name `from` means `to`. Add these first.
    void addAlias(const QString& from, const QString& to);

    /// The key of the class with any of these names; a new class if there is none.
    QString add(const QString& name, const SpeciesName& others = {});
    /// Makes a class whose key is exactly `name`, even if another has that name too.
    QString addDistinct(const QString& name, const SpeciesName& others = {});

    /// The key of the class that has this name, or an empty string.
    QString find(const QString& name) const;
    /// Whether a table of names has it, though no class may.
    bool isSpecies(const QString& name) const;

    /// Whether any name of several words starts with this word, which is folded.
    bool opensLongerName(const QString& word) const { return m_firstWords.contains(word); }

    SpeciesName namesOf(const QString& key) const { return m_classes.value(key); }
    /// The name in that style, or the key where there is none.
    QString displayName(const QString& key, NameStyle style) const;

private:
    SpeciesName completed(const QString& name, SpeciesName names) const;
    QString find(const QString& name, const SpeciesName& names) const;
    void noteFirstWord(const QString& foldedName);
    void learn(const QString& key, const QString& name, const SpeciesName& names);

    std::vector<SpeciesName> m_species;
    QMultiHash<QString, int> m_speciesByName;
    QHash<QString, QString> m_aliases;
    QHash<QString, SpeciesName> m_classes;
    QHash<QString, QString> m_keyByName;
    QSet<QString> m_firstWords;
};

} // namespace calltune
