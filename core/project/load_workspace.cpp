#include "core/project/load_workspace.h"

#include "core/audio/audio_reader.h"
#include "core/base/folders.h"
#include "core/base/parallel.h"
#include "core/formats/label_builder.h"
#include "core/formats/name_table.h"
#include "core/formats/run_builder.h"
#include "core/formats/sheet_notes.h"
#include "core/formats/sheet_reader.h"
#include "core/formats/text_file.h"
#include "core/project/pairing_notes.h"
#include "core/recipe/task_type.h"
#include "core/season/recording_places.h"
#include "core/tasks/rows/row_workspace.h"

#include <QDateTime>
#include <QFileInfo>
#include <QScopeGuard>

#include <atomic>
#include <future>
#include <map>

namespace calltune {
namespace {

class WorkspaceLoader
{
public:
    WorkspaceLoader(const Inputs& inputs, const Task& task)
        : m_inputs(inputs), m_task(task), m_labelClasses(m_workspace.classes, inputs.ignoredClasses)
    {
        m_workspace.inputs = inputs;
        m_workspace.readAtMs = QDateTime::currentMSecsSinceEpoch();
        m_workspace.reports.resize(inputs.list.size());
    }

    Workspace load()
    {
        // An error in the scores must not wait for the labels.
        const auto stopLabels = [this] { m_stopLabels.request_stop(); };
        const std::stop_callback onCancel(m_task.stop, stopLabels);
        const auto onLeaving = qScopeGuard(stopLabels);
        using enum Input::Kind;
        for (auto alias = m_inputs.classAliases.cbegin(); alias != m_inputs.classAliases.cend(); ++alias)
            m_workspace.classes.addAlias(alias.key(), alias.value());
        forEach(Labels, &WorkspaceLoader::startReadingLabels);
        forEach(Absences, &WorkspaceLoader::startReadingLabels);
        // Scores come first, so that recordings and classes go by the names that the model gave them.
        forEach(Names, &WorkspaceLoader::readNames);
        forEach(Scores, &WorkspaceLoader::readScores);
        forEach(TargetScores, &WorkspaceLoader::readScores);
        forEach(Labels, &WorkspaceLoader::readLabels);
        forEach(Absences, &WorkspaceLoader::readLabels);
        forEach(Audio, &WorkspaceLoader::findAudio);

        m_labels.resize(m_catalogue.count());
        m_audio.resize(m_catalogue.count());
        m_paired.names = m_catalogue.uniqueNames();
        chooseRecordings();
        chooseSitesAndDates();
        findEnds();
        forEach(Scores, &WorkspaceLoader::buildRun);
        forEach(TargetScores, &WorkspaceLoader::buildRun);
        collectRecordings();
        if (!m_catalogue.ambiguous().isEmpty()) {
            m_workspace.notes << QString("%1 could pair with several recordings, and stayed unpaired: %2.")
                                     .arg(counted(m_catalogue.ambiguous().size(), "name"),
                                          someOf(m_catalogue.ambiguous()));
        }
        m_workspace.notes << m_sheetNotes.sentences();
        addPairingNotes(m_workspace);
        m_workspace.givenLabels = m_workspace.labels;
        return std::move(m_workspace);
    }

private:
    void forEach(Input::Kind kind, void (WorkspaceLoader::*step)(const Input&, InputReport&))
    {
        for (int index = 0; index < m_inputs.list.size(); ++index) {
            try {
                m_task.check();
                if (m_inputs.list[index].kind == kind)
                    (this->*step)(m_inputs.list[index], m_workspace.reports[index]);
            } catch (const Error& error) {
                throw InputError(index, error);
            }
        }
    }

    void readNames(const Input& input, InputReport& report)
    {
        qint64 count = 0;
        for (const QString& path : input.paths) {
            for (const SpeciesName& species : readNameTable(path, input.options.encoding)) {
                m_workspace.classes.addSpecies(species);
                ++count;
            }
        }
        report = {"Names", counted(count, "species", "species"), input.paths};
    }

    struct ReadSheets {
        SheetFiles files;
        std::vector<PlacedSheet> sheets;
    };

    /// Much of reading labels takes only one core, so it goes on beside the scores.
    void startReadingLabels(const Input& input, InputReport& /*report*/)
    {
        m_labelReadings[&input] = std::async(std::launch::async, [&input, task = Task{m_stopLabels.get_token()}] {
            ReadSheets read;
            const auto take = [&](PlacedSheet placed) { read.sheets.push_back(std::move(placed)); };
            read.files = readSheets(input.paths, Purpose::Labels, input.options, take, task);
            return read;
        });
    }

    std::vector<PlacedSheet> enrolled(ReadSheets read, Purpose purpose, InputReport& report)
    {
        const auto rowsOf = [](const PlacedSheet& placed) { return placed.sheet.rowCount; };
        report.files = read.files.files;
        report.layout = std::ranges::max_element(read.sheets, {}, rowsOf)->sheet.layout->title;
        m_sheetNotes.noteSkipped(read.files.skipped, purpose);
        PlacedSheet::enrol(read.sheets, m_catalogue);
        return std::move(read.sheets);
    }

    void readScores(const Input& input, InputReport& report)
    {
        ReadSheets read;
        const auto take = [&](PlacedSheet placed) {
            m_sheetNotes.note(placed, input.options);
            if (read.sheets.empty() || !read.sheets.back().absorb(placed))
                read.sheets.push_back(std::move(placed));
        };
        read.files = readSheets(input.paths, Purpose::Scores, input.options, take, m_task);
        m_builders.try_emplace(&input, enrolled(std::move(read), Purpose::Scores, report), input.options,
                               ClassNumbering(m_workspace.classes, m_inputs.ignoredClasses));
    }

    void readLabels(const Input& input, InputReport& report)
    {
        ReadSheets read = m_labelReadings[&input].get();
        for (const PlacedSheet& placed : read.sheets)
            m_sheetNotes.note(placed, input.options);
        const std::vector<PlacedSheet> sheets = enrolled(std::move(read), Purpose::Labels, report);
        m_labels.resize(m_catalogue.count());
        LabelReading reading{input.kind == Input::Kind::Absences, m_inputs.partialLabels};
        if (!reading.partial && m_inputs.has(Input::Kind::Absences))
            reading.partial = true;

        bool partial = false;
        qint64 lines = 0;
        QSet<int> recordings;
        for (const PlacedSheet& sheet : sheets) {
            partial = addLabels(sheet, reading, m_labelClasses, m_labels) || partial;
            lines += sheet.sheet.rowCount;
            recordings += QSet(sheet.recordings().begin(), sheet.recordings().end());
        }
        report.contents =
            QString("%1 on %2; the unlisted is %3")
                .arg(counted(lines, "row"), counted(recordings.size(), "recording"), partial ? "unknown" : "absent");
    }

    void findAudio(const Input& input, InputReport& report)
    {
        for (const QString& path : input.paths)
            report.files << filesAt(path, isAudioFileName, m_task);
        report.files.removeDuplicates();
        if (report.files.isEmpty())
            throw Error(someOf(input.paths), "holds no recordings.");
        std::vector<RecordingName> names;
        QSet<QString> places;
        for (const QString& file : std::as_const(report.files)) {
            RecordingName& name = names.emplace_back(RecordingName::fromPath(QFileInfo(file).absoluteFilePath()));
            // The same name in two formats: the first pairs, and the other stays a recording of its own.
            const QString place = name.folders.join('/') + '/' + name.stem;
            if (places.contains(place))
                name.stem = QFileInfo(file).fileName();
            places << place;
            name.path = QFileInfo(file).fileName();
        }
        const std::vector<int> ids = m_catalogue.add(names);
        m_audio.resize(m_catalogue.count());
        for (std::size_t index = 0; index < ids.size(); ++index)
            m_audio[ids[index]] = report.files[qsizetype(index)];
        report.layout = "Audio";
        report.contents = counted(report.files.size(), "recording");
    }

    void chooseRecordings()
    {
        m_paired.kept.assign(m_catalogue.count(), char(m_inputs.onlyFile.isEmpty()));
        if (m_inputs.onlyFile.isEmpty())
            return;
        QStringList unknown;
        QStringList lines = readLines(m_inputs.onlyFile, m_inputs.encoding());
        lines.removeDuplicates();
        for (const QString& line : std::as_const(lines)) {
            const std::vector<int> ids = m_catalogue.matching(RecordingName::fromPath(line));
            for (const int id : ids)
                m_paired.kept[id] = 1;
            if (ids.empty())
                unknown << line;
        }
        if (std::ranges::count(m_paired.kept, 1) == 0)
            throw Error(m_inputs.onlyFile,
                        "lists none of the recordings, which have names such as " + someOf(m_paired.names) + '.');
        if (!unknown.isEmpty())
            m_workspace.notes << QString("%1 lists %2 that no input has: %3.")
                                     .arg(m_inputs.onlyFile, counted(unknown.size(), "name"), someOf(unknown));
    }

    void chooseSitesAndDates()
    {
        if (!m_inputs.keep.isNarrowing())
            return;
        Workspace all{.inputs = m_inputs};
        for (int id = 0; id < m_catalogue.count(); ++id) {
            if (m_paired.kept[id] != 0) {
                all.recordings << m_paired.names[id];
                all.files[m_paired.names[id]].folders = m_catalogue.folders(id);
            }
        }
        const std::vector<char> passes = keptBySiteAndDate(all, m_task);
        auto next = passes.begin();
        for (char& kept : m_paired.kept)
            kept = kept != 0 ? *next++ : kept;
        m_workspace.inputs.keep = all.inputs.keep;
        m_workspace.notes << all.notes;
    }

    /// A detection list's silent windows count in metrics, so a labelled recording's true length matters.
    void findEnds()
    {
        std::vector<double>& ends = m_paired.endSeconds;
        ends.assign(m_catalogue.count(), 0);
        if (std::ranges::none_of(m_builders, [](const auto& entry) { return entry.second.isSparse(); }))
            return;
        if (m_builders.size() > 1) {
            for (const auto& [input, builder] : m_builders)
                builder.noteEnds(ends);
        }
        std::atomic<int> done = 0;
        parallelFor(m_catalogue.count(), [&](qint64 id) {
            ends[id] = std::max(ends[id], m_labels[id].lastSeconds());
            if (m_paired.kept[id] == 0 || m_audio.at(id).isEmpty() || m_labels[id].coverage.empty())
                return;
            try {
                ends[id] = probeAudio(m_audio.at(id), m_task.quiet()).seconds();
            } catch (const Error&) { // NOLINT(bugprone-empty-catch): it is reported when the recording is opened.
            }
            m_task.report("Measuring recordings", ++done / double(m_catalogue.count()));
        });
    }

    void buildRun(const Input& input, InputReport& report)
    {
        const auto labelled = [&](int id) {
            QSet<QString> keys;
            for (const Label& label : m_labels[id].labels) {
                if (label.classIndex != Label::noClass && input.kind == Input::Kind::Scores)
                    keys << m_labelClasses.keys()[label.classIndex];
            }
            return keys;
        };
        std::vector<Run>& runs =
            m_workspace.sets[int(input.kind == Input::Kind::TargetScores ? Set::Target : Set::Tuning)];
        report.run = int(runs.size());
        Run& run = runs.emplace_back(std::move(m_builders.extract(&input).mapped()).build(m_paired, labelled));
        run.name = report.files.size() == 1 ? QFileInfo(report.files.front()).completeBaseName() : input.title();
        run.table.origin = input.title();
        const ScoreTable& table = run.table;
        report.contents =
            QString("%1 of %2 in %3; %4")
                .arg(table.sparse ? counted(table.cellCount(), "detection") : counted(run.listedRows, "row"),
                     counted(run.listedClasses, "class", "classes"), counted(table.rows->recordingCount(), "recording"),
                     table.scale == Scale::Logit ? "logits" : "probabilities");
    }

    void collectRecordings()
    {
        m_workspace.labels.classes = m_labelClasses.keys();
        parallelFor(m_catalogue.count(), [&](qint64 id) { m_labels[id].tidy(); });
        QHash<QString, int> uses;
        for (int id = 0; id < m_catalogue.count(); ++id)
            ++uses[m_catalogue.givenPath(id)];
        for (int id = 0; id < m_catalogue.count(); ++id) {
            if (m_paired.kept[id] == 0)
                continue;
            const QString& name = m_paired.names[id];
            m_workspace.recordings << name;
            const QString given = m_catalogue.givenPath(id);
            m_workspace.files.insert(name,
                                     {m_audio[id], uses[given] == 1 ? given : QString(), m_catalogue.folders(id)});
            if (!m_labels[id].coverage.empty())
                m_workspace.labels.recordings.emplace(name, std::move(m_labels[id]));
        }
    }

    const Inputs& m_inputs;
    const Task& m_task;
    Workspace m_workspace;
    RecordingCatalogue m_catalogue;
    SheetNotes m_sheetNotes;
    ClassNumbering m_labelClasses;
    std::map<const Input*, RunBuilder> m_builders;
    std::stop_source m_stopLabels;
    std::map<const Input*, std::future<ReadSheets>> m_labelReadings;
    // By the catalogue's ids:
    std::vector<RecordingLabels> m_labels;
    QStringList m_audio;
    PairedRecordings m_paired;
};

} // namespace

Workspace loadWorkspace(const Inputs& inputs, const Task& task)
{
    const TaskType& type = inputs.taskType();
    for (int index = 0; index < inputs.list.size(); ++index) {
        if (const Input& input = inputs.list[index]; !takes(type, input.kind))
            throw InputError(index,
                             Error(input.title(), QString("is given as %1, which the %2 task does not take.")
                                                      .arg(quoted(inputKinds()[int(input.kind)].title), type.name)));
    }
    return type.isSound() ? WorkspaceLoader(inputs, task).load() : loadRowWorkspace(inputs, task);
}

} // namespace calltune
