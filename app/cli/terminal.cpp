#include "app/cli/terminal.h"

#include "core/base/error.h"

#include <QElapsedTimer>

#include <cmath>
#include <cstdio>
#include <mutex>

namespace calltune::cli {
namespace {

/// Names from files must not reach the terminal as its commands.
QByteArray harmless(QString text)
{
    std::ranges::replace_if(
        text, [](QChar c) { return c.category() == QChar::Other_Control && c != '\n'; }, QChar(' '));
    return text.toUtf8();
}

} // namespace

void print(const QString& text)
{
    if (std::fputs(harmless(text).constData(), stdout) < 0 || std::fflush(stdout) != 0)
        throw Error("The result cannot be written to standard output.");
}

void tell(const QString& message)
{
    std::fputs(harmless(message + '\n').constData(), stderr);
}

Task progressTask()
{
    struct Pace {
        std::mutex mutex;
        QElapsedTimer sinceLast;
    };
    const auto pace = std::make_shared<Pace>();
    pace->sinceLast.start();
    return {{}, [pace](const QString& activity, double fraction) {
                const std::scoped_lock lock(pace->mutex);
                if (pace->sinceLast.hasExpired(1000)) {
                    tell(QString("%1: %2%").arg(activity, QString::number(int(fraction * 100))));
                    pace->sinceLast.restart();
                }
            }};
}

QString tableText(const QList<QStringList>& rows)
{
    QList<qsizetype> widths;
    for (const QStringList& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (qsizetype column = 0; column < row.size(); ++column)
            widths[column] = std::max(widths[column], row[column].size());
    }
    QString text;
    for (const QStringList& row : rows) {
        for (qsizetype column = 0; column < row.size(); ++column)
            text += column == 0 ? row[0].leftJustified(widths[0]) : row[column].rightJustified(widths[column] + 2);
        text += '\n';
    }
    return text;
}

QString figure(double value)
{
    return std::isnan(value) ? "-" : QString::number(value, 'f', 6);
}

} // namespace calltune::cli
