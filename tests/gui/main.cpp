#include "tests/support/suite.h"
#include "widgets/theme/theme.h"

#include <QApplication>

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("CallTune");
    calltune::Theme::apply(calltune::Theme::Choice::Dark);
    return calltune::test::runSuite(QApplication::arguments());
}
