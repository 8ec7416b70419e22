#pragma once

#include "core/base/error.h"

#include <QHash>
#include <QStringList>

#include <optional>
#include <vector>

namespace calltune {

/// A mistake in the command line itself.
class UsageError : public Error
{
public:
    using Error::Error;
};

struct Option {
    enum Kind {
        Flag,
        One,
        Required, ///< One value, which must be given.
        Repeated, ///< One value each time.
        Many      ///< One or more values each time.
    };

    QString name; ///< Such as "--hop" or "-o,--output". With no dash it is positional.
    Kind kind;
    QString valueName;
    QString help;
    QStringList choices;
    QString group = "Options";
};

struct CommandSyntax {
    QString name; ///< Empty for a program that has no commands.
    QString summary;
    QList<Option> options;
};

/// A parsed command line. Options go by their first name.
class Arguments
{
public:
    /// Empty after printing the help or the version. Throws UsageError.
    static std::optional<Arguments> parse(const QStringList& words, const QString& summary,
                                          const QList<CommandSyntax>& commands);

    const QString& command() const { return m_command; }
    bool has(const QString& name) const { return m_values.contains(name); }
    QString text(const QString& name) const { return all(name).value(0); }
    QStringList all(const QString& name) const;
    /// The values of each time that the option was given.
    QList<QStringList> groups(const QString& name) const { return m_values.value(name); }

    /// Throw UsageError for what is not a number from `lowest` to `highest`.
    std::optional<double> number(const QString& name, double lowest, double highest) const;
    std::optional<int> wholeNumber(const QString& name, int lowest, int highest) const;
    /// Values parted by commas.
    std::vector<double> numbers(const QString& name, double lowest, double highest) const;

private:
    QString m_command;
    QHash<QString, QList<QStringList>> m_values;
};

} // namespace calltune
