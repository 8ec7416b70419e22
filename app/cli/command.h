#pragma once

#include "app/options/arguments.h"

#include <QJsonObject>

namespace calltune::cli {

/// What a command found, for programs and for people.
struct Report {
    QJsonObject json;
    QString text;
};

struct Command {
    CommandSyntax syntax;
    /// Throws UsageError or Error.
    Report (*run)(const Arguments& arguments);
};

// One file each, in commands/.
Command infoCommand();
Command scoreCommand();
Command curveCommand();
Command applyCommand();
Command fitCommand();
Command sampleCommand();
Command verdictsCommand();
Command probesCommand();
Command compareCommand();
Command seasonCommand();
Command segmentsCommand();
Command spectrogramCommand();
Command demoCommand();

/// Runs the program with these arguments, of which the first is its name. Returns the exit status.
int run(const QStringList& words);

} // namespace calltune::cli
