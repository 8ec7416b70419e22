#include "core/tasks/rows/row_workspace.h"

#include "core/base/folders.h"
#include "core/formats/column_look.h"
#include "core/formats/recognition.h"
#include "core/formats/sheet_reader.h"
#include "core/formats/text_file.h"
#include "core/tasks/rows/row_run.h"
#include "core/tasks/rows/row_task.h"

#include <QDateTime>
#include <QFileInfo>
#include <QSet>

namespace calltune {
namespace {

class RowLoader
{
public:
    RowLoader(const Inputs& inputs, const Task& task) : m_inputs(inputs), m_rules(*inputs.task->rows), m_task(task)
    {
        m_workspace.inputs = inputs;
        m_workspace.readAtMs = QDateTime::currentMSecsSinceEpoch();
        m_workspace.reports.resize(inputs.list.size());
    }

    Workspace load()
    {
        using enum Input::Kind;
        if (m_inputs.keep.isNarrowing())
            throw Error(
                QString("The %1 task has no sites or days to keep. List its ids (--only).").arg(m_inputs.task->name));
        for (auto alias = m_inputs.classAliases.cbegin(); alias != m_inputs.classAliases.cend(); ++alias)
            m_workspace.classes.addAlias(alias.key(), alias.value());
        if (!m_inputs.onlyFile.isEmpty()) {
            const QStringList lines = readLines(m_inputs.onlyFile, m_inputs.encoding());
            m_only = QSet(lines.begin(), lines.end());
        }
        forEach(Scores, &RowLoader::readRun);
        forEach(TargetScores, &RowLoader::readRun);
        forEach(Labels, &RowLoader::readLabels);
        forEach(Details, &RowLoader::readDetails);
        pairLabels();
        pairSets();
        noteUnknownIds();
        for (DetailColumn& column : m_workspace.details.columns)
            describe(column);
        m_workspace.givenLabels = m_workspace.labels;
        return std::move(m_workspace);
    }

private:
    void forEach(Input::Kind kind, void (RowLoader::*step)(const Input&, InputReport&))
    {
        for (int index = 0; index < m_inputs.list.size(); ++index) {
            const Input& input = m_inputs.list[index];
            if (input.kind != kind)
                continue;
            try {
                InputReport& report = m_workspace.reports[index];
                for (const QString& path : input.paths)
                    report.files << filesAt(path, isTableFileName, m_task);
                report.files.removeDuplicates();
                if (report.files.isEmpty())
                    throw Error(someOf(input.paths), "holds no tables (.csv, .tsv or .txt).");
                (this->*step)(input, report);
            } catch (const UnknownLayout& error) {
                throw NoTruthError(index, error);
            } catch (const Error& error) {
                throw InputError(index, error);
            }
        }
    }

    bool isKept(const QString& id) const { return !m_only || m_only->contains(id); }

    void readRun(const Input& input, InputReport& report)
    {
        std::vector<IdTable> tables;
        for (const QString& file : std::as_const(report.files)) {
            IdTable& table = tables.emplace_back(file, input.options, m_idName);
            m_idName = table.sheet.columns[table.idColumn].name;
            m_rules.markScores(table);
            if (scoreColumnsOf(table).empty())
                throw Error(file,
                            QString("has no column of scores for the %1 task. Name one, as in --column score=NAME.")
                                .arg(m_inputs.task->name));
            table.read(m_task);
            addDetails(table);
        }
        const bool isTarget = input.kind == Input::Kind::TargetScores;
        std::vector<Run>& runs = m_workspace.sets[int(isTarget ? Set::Target : Set::Tuning)];
        Run run = buildRowRun(std::move(tables), ClassNumbering(m_workspace.classes, m_inputs.ignoredClasses),
                              [this](const QString& id) { return isKept(id); });
        if (run.listedRows == 0)
            throw Error(m_inputs.onlyFile, QString("lists none of the ids of %1.").arg(input.title()));
        run.name = report.files.size() == 1 ? QFileInfo(report.files.front()).completeBaseName() : input.title();
        run.table.origin = input.title();
        run.table.task = m_inputs.task;
        if (const QString note = m_rules.settle(run.table, input.options); !note.isEmpty())
            m_workspace.notes << run.name + ": " + note;
        for (ScoreColumn& column : run.table.columns)
            column.calibration = Calibration(run.table.scale);
        if (run.averagedFiles > 0)
            m_workspace.notes << QString("%1: its %2 hold the same ids, and were averaged.")
                                     .arg(run.name, counted(run.averagedFiles, "file"));
        if (!runs.empty())
            alignRun(run, runs.front());
        else if (isTarget && !m_workspace.runs(Set::Tuning).empty())
            requireTunedClasses(run.table);
        report.layout = m_inputs.task->title + QString(" predictions");
        report.contents =
            QString("%1 by %2: %3").arg(counted(run.listedRows, "row"), m_idName, someOf(run.table.classes, 6));
        report.run = int(runs.size());
        runs.push_back(std::move(run));
    }

    /// One recipe drives both sets, so a column under another name would go without its settings.
    void requireTunedClasses(const ScoreTable& target) const
    {
        const QStringList& tuned = m_workspace.runs(Set::Tuning).front().table.classes;
        if (QSet(tuned.begin(), tuned.end()) != QSet(target.classes.begin(), target.classes.end()))
            throw Error(target.origin, QString("has the columns %1, and the tuning set %2. Pair them (--same-class).")
                                           .arg(someOf(target.classes, 6), someOf(tuned, 6)));
    }

    void readLabels(const Input& input, InputReport& report)
    {
        if (m_workspace.runs(Set::Tuning).empty()) {
            readDetails(input, report);
            m_workspace.notes << QString("%1 is read as labels once there are scores to tune on.").arg(input.title());
            return;
        }
        Labels& labels = m_workspace.labels;
        labels.classes = m_workspace.runs(Set::Tuning).front().table.classes;
        const ScoredClasses classes{labels.classes, [&](const QString& name) {
                                        return int(labels.classes.indexOf(m_workspace.classes.find(name)));
                                    }};
        QStringList used;
        const qsizetype before = m_labelledIds.size();
        for (const QString& file : std::as_const(report.files)) {
            IdTable table(file, input.options, m_idName);
            table.read(m_task);
            std::vector<RecordingLabels> truths = m_rules.readTruth(table, classes);
            const QStringList ids = table.texts(table.idColumn);
            for (int line = 0; line < ids.size(); ++line) {
                if (isKept(ids[line]) && !addTruth(ids[line], std::move(truths[line])))
                    throw table.sheet.errorAt(
                        line, table.sheet.columns[table.idColumn],
                        QString("gives the id %1 a second, different truth.").arg(quoted(ids[line])));
            }
            addDetails(table);
            noteUnpredicted(table);
            for (const SheetColumn& column : table.sheet.columns) {
                if (column.role == Role::ClassTruth && !used.contains(column.name))
                    used << column.name;
            }
        }
        m_labelInput = int(&input - m_inputs.list.constData());
        report.layout = m_inputs.task->title + QString(" truth");
        report.contents = QString("%1: %2").arg(counted(m_labelledIds.size() - before, "row"), someOf(used, 6));
    }

    /// A target that the predictions lack would flatter or spoil the mean over targets.
    void noteUnpredicted(const IdTable& table)
    {
        QStringList names;
        for (int column = 0; column < table.columnCount(); ++column) {
            if (table.isFree(column) && ColumnLook(table.preview, column).isNumeric() &&
                !describesRow(plainName(table.preview.header[column])))
                names << table.sheet.columns[column].name;
        }
        if (!names.isEmpty() && m_workspace.runs(Set::Tuning).front().table.scale == Scale::Plain)
            m_workspace.notes << QString("%1 has numbers that no run predicts, and that no metric counts: %2.")
                                     .arg(QFileInfo(table.sheet.path).fileName(), someOf(names));
    }

    /// False if the id has another.
    bool addTruth(const QString& id, RecordingLabels truth)
    {
        if (const RecordingLabels* known = m_workspace.labels.of(id))
            return known->values == truth.values && known->texts == truth.texts &&
                   std::ranges::equal(known->labels, truth.labels, {}, &Label::classIndex, &Label::classIndex);
        truth.coverage = {Coverage()};
        m_workspace.labels.recordings.emplace(id, std::move(truth));
        m_labelledIds << id;
        return true;
    }

    void readDetails(const Input& input, InputReport& report)
    {
        qint64 rows = 0;
        for (const QString& file : std::as_const(report.files)) {
            IdTable table(file, input.options, m_idName);
            table.read(m_task);
            addDetails(table);
            rows += table.sheet.rowCount;
        }
        report.layout = "Columns to show and to split by";
        report.contents = counted(rows, "row");
    }

    /// A later table wins, so the labels' columns do over a run's.
    void addDetails(const IdTable& table)
    {
        RowDetails& details = m_workspace.details;
        std::vector<int> indices;
        for (const QString& id : table.texts(table.idColumn)) {
            if (!details.indexOfId.contains(id) && isKept(id)) {
                details.indexOfId.insert(id, int(m_workspace.recordings.size()));
                m_workspace.recordings << id;
            }
            indices.push_back(details.indexOfId.value(id, -1));
        }
        for (int column = 0; column < table.columnCount(); ++column) {
            const SheetColumn& from = table.sheet.columns[column];
            if (from.role != Role::Other || from.name.isEmpty() || from.name.startsWith("Unnamed"))
                continue;
            const auto found = std::ranges::find(details.columns, from.name, &DetailColumn::name);
            QStringList& values =
                (found != details.columns.end() ? *found : details.columns.emplace_back(DetailColumn{from.name}))
                    .values;
            values.resize(m_workspace.recordings.size());
            const QStringList texts = table.texts(column);
            for (int line = 0; line < texts.size(); ++line) {
                if (indices[line] >= 0)
                    values[indices[line]] = texts[line];
            }
        }
    }

    static void describe(DetailColumn& column)
    {
        constexpr int leastProseSpaces = 2;
        QSet<QString> distinct(column.values.cbegin(), column.values.cend());
        distinct.remove({});
        column.distinctCount = int(distinct.size());
        column.isProse =
            2 * std::ranges::count_if(
                    distinct,
                    [](const QString& text) { return QStringView(text).left(200).count(' ') >= leastProseSpaces; }) >
            distinct.size();
    }

    void pairLabels()
    {
        if (m_labelInput < 0)
            return;
        const ScoreTable& table = m_workspace.runs(Set::Tuning).front().table;
        const QString title = m_inputs.list[m_labelInput].title();
        const auto isLabelled = [&](const QString& id) { return m_workspace.labels.of(id) != nullptr; };
        const auto isScored = [&](const QString& id) { return table.rows->indexOf(id) >= 0; };
        const auto sharedCount = std::ranges::count_if(m_labelledIds, isScored);
        for (const auto& [owner, lack] :
             {std::pair(title, lackOfIds(table.rows->recordings(), table.origin, isLabelled)),
              {table.origin, lackOfIds(m_labelledIds, title, isScored)}}) {
            if (lack.isEmpty())
                continue;
            if (!m_inputs.partialLabels.value_or(false)) {
                const Error error(owner, lack + " To score only the ids that both have, say so (--unlisted unknown).");
                if (sharedCount > 0)
                    throw UnpairedIdsError(m_labelInput, error, m_inputs);
                throw InputError(m_labelInput, error);
            }
            m_workspace.notes << owner + ' ' + lack + " They are not scored.";
        }
        m_workspace.pairing
            << QString("Predictions and truth were joined by id on %1.").arg(counted(sharedCount, "row"));
    }

    /// Weights go by a run's place, so the user must see which stand in the same one.
    void pairSets()
    {
        const std::vector<Run>& tuned = m_workspace.runs(Set::Tuning);
        const std::vector<Run>& targets = m_workspace.runs(Set::Target);
        if (tuned.empty() || targets.empty())
            return;
        QStringList pairs;
        for (std::size_t run = 0; run < std::min(tuned.size(), targets.size()); ++run)
            pairs << tuned[run].name + " with " + targets[run].name;
        m_workspace.pairing << "The two sets' runs go together in order: " + pairs.join(", ") + '.';
        if (tuned.size() != targets.size())
            m_workspace.notes << QString("The tuning set has %1 and the target set %2, so no weights can serve both.")
                                     .arg(counted(std::ssize(tuned), "run"))
                                     .arg(targets.size());
    }

    void noteUnknownIds()
    {
        QStringList unknown;
        for (const QString& id : m_only.value_or(QSet<QString>())) {
            if (!m_workspace.details.indexOfId.contains(id))
                unknown << id;
        }
        unknown.sort();
        if (!unknown.isEmpty())
            m_workspace.notes << QString("%1 lists %2 that no input has: %3.")
                                     .arg(m_inputs.onlyFile, counted(unknown.size(), "id"), someOf(unknown));
    }

    const Inputs& m_inputs;
    const RowTask& m_rules;
    const Task& m_task;
    Workspace m_workspace;
    std::optional<QSet<QString>> m_only;
    QString m_idName;
    QStringList m_labelledIds;
    int m_labelInput = -1;
};

} // namespace

Workspace loadRowWorkspace(const Inputs& inputs, const Task& task)
{
    return RowLoader(inputs, task).load();
}

} // namespace calltune
