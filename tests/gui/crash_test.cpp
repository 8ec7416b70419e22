#include "app/gui/review/review_panel.h"
#include "core/project/draft.h"
#include "tests/gui/window_driver.h"
#include "tests/support/scratch.h"
#include "tests/support/suite.h"

#include <QProcess>

#include <deque>
#include <iostream>
#include <random>

using namespace calltune;
using namespace calltune::test;

enum class SavingHabit { NoFile, Never, Seldom, Always };

namespace {

constexpr auto reviewerVariable = "CALLTUNE_TEST_REVIEWER";

/// The same in all processes.
qint64 steadyMs()
{
    return QDeadlineTimer::current().deadline();
}

QSet<QByteArray> verdictsOf(const Project& project)
{
    QSet<QByteArray> verdicts;
    for (const Annotation& verdict : project.annotations.value("night"))
        verdicts << QString("%1/%2").arg(verdict.span.start).arg(int(verdict.presence)).toUtf8();
    return verdicts;
}

/// Takes up the work in a folder as a user would after a crash, and reviews. Prints each verdict with its time.
[[noreturn]] void reviewUntilKilled(const QDir& folder, SavingHabit habit, unsigned seed)
{
    WindowDriver user;
    user.window.projects().keepDrafts(folder.filePath("drafts"));
    user.settle();
    if (habit != SavingHabit::NoFile) {
        user.dropOnly({folder.filePath("work.calltune")});
    } else if (user.notice("recovery").text.isEmpty()) {
        user.open({folder.filePath("scores.csv")});
    } else {
        user.takeRemedy("recovery");
        user.accept(user.find<QDialog>());
    }

    user.trigger("showReview");
    user.settle();
    QSet<QByteArray> given = verdictsOf(user.document().project());
    const ReviewSession& session = user.find<ReviewPanel>().session();
    std::mt19937 random(seed);
    // The limit ends a reviewer whose test has died.
    for (const QDeadlineTimer end(60'000); !end.hasExpired(); QTest::qWait(int(random() % 200))) {
        while (session.judgedCount() == std::ssize(session.clips()) && !end.hasExpired()) {
            QTest::keyClick(QApplication::focusWidget(), 'm');
            user.settle();
        }
        const qint64 pressedMs = steadyMs();
        QTest::keyClick(QApplication::focusWidget(), "ynu"[random() % 3]);
        const QSet<QByteArray> added = verdictsOf(user.document().project()) - given;
        for (const QByteArray& verdict : added)
            std::cout << "verdict " << pressedMs << ' ' << verdict.constData() << '\n' << std::flush;
        given += added;
        if (habit == SavingHabit::Seldom && random() % 15 == 0)
            user.trigger("saveProject");
        for (const QDeadlineTimer spell(50); habit == SavingHabit::Always && !spell.hasExpired();)
            user.trigger("saveProject");
    }
    qFatal("The reviewer was not killed");
}

} // namespace

/// One user's folder, and the program that they start again after each crash.
class CrashingReviewer : public QObject
{
public:
    CrashingReviewer(SavingHabit habit, unsigned seed, int lives) : livesLeft(lives), m_habit(habit), m_random(seed)
    {
        QByteArray scores = "filename,start,end,owl\n";
        for (int row = 0; row < 600; ++row)
            scores +=
                QString("night,%1,%2,%3\n").arg(3 * row).arg(3 * row + 3).arg((row * 37 % 89 + 10) / 100.0).toUtf8();
        const Project project{{{{Input::Kind::Scores, {m_folder.write("scores.csv", scores)}}}}};
        if (habit != SavingHabit::NoFile)
            ProjectFile().save(project, m_folder.path("work.calltune"));

        m_process.setProcessChannelMode(QProcess::MergedChannels);
        m_fuse.setSingleShot(true);
        connect(&m_process, &QProcess::readyRead, this, [this] {
            m_output += m_process.readAll();
            if (m_output.contains("verdict ") && !m_fuse.isActive() && m_killedMs == 0)
                m_fuse.start(1000 + int(m_random() % 800));
        });
        connect(&m_fuse, &QTimer::timeout, this, [this] {
            m_process.kill();
            m_killedMs = steadyMs();
        });
        connect(
            &m_process, &QProcess::finished, this,
            [this] {
                if (const QString error = errorOf([this] { check(); }); !error.isEmpty())
                    problem = error;
                livesLeft = problem.isEmpty() ? livesLeft - 1 : 0;
                if (livesLeft > 0)
                    start();
            },
            Qt::QueuedConnection);
        start();
    }

    int livesLeft;
    QString problem;
    /// The verdicts that were a second old at a crash.
    QSet<QByteArray> owed;
    qint64 oldestLostMs = 0;

private:
    void start()
    {
        m_output.clear();
        m_killedMs = 0;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert(reviewerVariable,
                           QString("%1 %2 %3").arg(int(m_habit)).arg(m_random()).arg(m_folder.path()));
        m_process.setProcessEnvironment(environment);
        m_process.start(QCoreApplication::applicationFilePath(), {"crash_test"});
    }

    Project survivingProject() const
    {
        const QList<UnsavedWork> drafts = abandonedWork(m_folder.path("drafts"));
        if (drafts.size() > 1 || (m_habit == SavingHabit::NoFile && drafts.isEmpty()))
            throw Error(QString("There are %1 drafts.").arg(drafts.size()));
        if (m_habit == SavingHabit::NoFile)
            return drafts[0].project;
        const ProjectFile file = ProjectFile::read(m_folder.path("work.calltune"));
        return drafts.isEmpty() ? file.project() : drafts[0].on(file).project;
    }

    void check()
    {
        if (m_killedMs == 0)
            throw Error("The reviewer ended by itself: " + m_output.right(1000));
        const QSet<QByteArray> kept = verdictsOf(survivingProject());
        for (const QByteArray& line : m_output.left(m_output.lastIndexOf('\n')).split('\n')) {
            const QByteArrayList words = line.split(' ');
            if (words[0] != "verdict")
                continue;
            const qint64 ageMs = m_killedMs - words[1].toLongLong();
            if (ageMs >= 1000)
                owed << words[2];
            if (!kept.contains(words[2]))
                oldestLostMs = std::max(oldestLostMs, ageMs);
        }
        if (!kept.contains(owed))
            throw Error("These verdicts were lost: " + (owed - kept).values().join(' '));
    }

    Scratch m_folder;
    SavingHabit m_habit;
    std::mt19937 m_random;
    QByteArray m_output;
    qint64 m_killedMs = 0;
    QTimer m_fuse;
    QProcess m_process;
};

/// Kills real windows, which are this program started again.
class CrashTest : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        if (const QString part = qEnvironmentVariable(reviewerVariable); !part.isEmpty())
            reviewUntilKilled(part.section(' ', 2), SavingHabit(part.section(' ', 0, 0).toInt()),
                              part.section(' ', 1, 1).toUInt());
    }

    void losesNoVerdictAndNoProjectInAHundredKills()
    {
        std::deque<CrashingReviewer> reviewers;
        using enum SavingHabit;
        for (const SavingHabit habit : {NoFile, Never, Seldom, Seldom, Always})
            reviewers.emplace_back(habit, reviewers.size(), 20);
        const auto areDone = [&] {
            return std::ranges::all_of(reviewers, [](const CrashingReviewer& each) { return each.livesLeft == 0; });
        };
        QVERIFY(QTest::qWaitFor(areDone, 280'000));
        for (const CrashingReviewer& reviewer : reviewers) {
            QCOMPARE(reviewer.problem, QString());
            QVERIFY(reviewer.owed.size() >= 20);
            qInfo("%lld verdicts were owed. The oldest that was lost had been given %lld ms before.",
                  reviewer.owed.size(), reviewer.oldestLostMs);
        }
    }
};

CALLTUNE_TEST(CrashTest)
#include "crash_test.moc"
