#include "app/cli/command.h"

#include <QCoreApplication>

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    return calltune::cli::run(QCoreApplication::arguments());
}
