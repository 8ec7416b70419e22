#include "core/demo/demo.h"
#include "core/project/project_file.h"
#include "tests/support/programs.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QRegularExpression>
#include <QTest>

using namespace calltune;
using namespace calltune::test;

/// The manual's commands run, and its links lead somewhere.
class ManualTest : public QObject
{
    Q_OBJECT

    static QString textOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

    static void addPages()
    {
        QTest::addColumn<QString>("page");
        const QDir source(CALLTUNE_SOURCE);
        const QFileInfoList pages =
            QDir(source.filePath("docs")).entryInfoList({"*.md"}) + source.entryInfoList({"*.md"});
        for (const QFileInfo& page : pages)
            QTest::newRow(qPrintable(page.fileName())) << page.filePath();
    }

    Scratch m_folder;

private slots:
    /// Files of the demo stand in for the reader's own.
    void initTestCase()
    {
        const DemoFiles demo = writeDemo(m_folder.path("demo"));
        const QList<std::pair<QString, QString>> standIns{{demo.runs[0], "a.csv oof.csv"},
                                                          {demo.runs[1], "b.csv"},
                                                          {demo.targetRuns[0], "test.csv next-season/scores.csv"},
                                                          {demo.labels, "labels.csv raven/labels.csv"},
                                                          {demo.recipe, "old.json new.json thresholds.json"}};
        for (const auto& [original, names] : standIns) {
            for (const QString& name : names.split(' '))
                m_folder.write(name, textOf(original).toUtf8());
        }
        for (const char* name : {"audio", "recordings"})
            QVERIFY(QFile::link(demo.audio, m_folder.path(name)));
        QDir(m_folder.path()).mkdir("birdnet");
        QCOMPARE(runCliIn(m_folder.path(), "apply --scores a.csv --format detections -o birdnet/all.csv").status, 0);
        const Inputs inputs{{{Input::Kind::Scores, {demo.runs[0]}}, {Input::Kind::Labels, {demo.labels}}}};
        ProjectFile().save({inputs}, m_folder.path("survey.calltune"));
    }

    void commandsRun_data() { addPages(); }
    void commandsRun()
    {
        QFETCH(const QString, page);
        static const QRegularExpression command(R"(^(?:build/bin/)?calltune-cli ([^|$<>\n]*)$)",
                                                QRegularExpression::MultilineOption);
        for (const QRegularExpressionMatch& match : command.globalMatch(textOf(page).remove("\\\n"))) {
            const QStringList words = QProcess::splitCommand(match.captured(1).section(" #", 0, 0));
            const ProgramResult result = runIn(m_folder.path(), builtProgram("calltune-cli"), words);
            QVERIFY2(result.status == 0, qPrintable(match.captured() + '\n' + result.messages));
            if (words.front() == "sample") {
                // As a listener would, who finds the high scores right more often.
                QByteArrayList lines = m_folder.read(words.back()).split('\n');
                for (qsizetype index = 1; index < lines.size(); ++index) {
                    const bool isRight = lines[index].contains(",0.9") != (index % 7 == 0);
                    lines[index].replace(",,", isRight ? ",right," : ",wrong,");
                }
                m_folder.write(words.back(), lines.join('\n'));
            }
        }
    }

    void linksLeadSomewhere_data() { addPages(); }
    void linksLeadSomewhere()
    {
        QFETCH(const QString, page);
        static const QRegularExpression link(R"(\]\(([\w./-]+)(?:#([\w-]+))?\))");
        for (const QRegularExpressionMatch& match : link.globalMatch(textOf(page))) {
            const QString target = QFileInfo(page).dir().filePath(match.captured(1));
            const QString heading = "# " + match.captured(2).replace('-', "[ ,:-]+");
            QVERIFY2(QFileInfo::exists(target), qPrintable(match.captured()));
            QVERIFY2(!match.hasCaptured(2) || textOf(target).contains(QRegularExpression(
                                                  heading, QRegularExpression::CaseInsensitiveOption)),
                     qPrintable(match.captured()));
        }
    }
};

CALLTUNE_TEST(ManualTest)
#include "manual_test.moc"
