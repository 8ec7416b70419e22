#include "app/cli/command.h"

#include <QCoreApplication>

#include <csignal>

int main(int argc, char* argv[])
{
#ifdef SIGXFSZ
    // A limit on file size then fails the write, which is reported and cleaned up, and does not kill the program.
    std::signal(SIGXFSZ, SIG_IGN);
#endif
    const QCoreApplication application(argc, argv);
    return calltune::cli::run(QCoreApplication::arguments());
}
