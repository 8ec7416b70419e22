#pragma once

#include "core/formats/read_options.h"
#include "core/formats/sheet.h"
#include "core/table/class_catalogue.h"
#include "core/table/recording_catalogue.h"
#include "core/table/rows.h"

namespace calltune {

/// A sheet that knows the recording and the span of each of its rows. Scores and labels are both built from these.
class PlacedSheet
{
public:
    /// Throws Error for a bad id or time.
    PlacedSheet(Sheet source, const ReadOptions& options);

    /// Takes in the rows of a small file's sheet if all else is alike, since thousands of sheets would cost more than
    /// their scores. Only before `enrol`.
    bool absorb(const PlacedSheet& other);
    /// Adds the recordings of one source's sheets to the catalogue, after which they know their ids.
    static void enrol(std::span<PlacedSheet> sheets, RecordingCatalogue& catalogue);

    static constexpr int unnamed = -2;

    Sheet sheet;

    Rows::Timing timing() const { return m_timing; }
    /// Whether only the file's name says which recording this is.
    bool isNamedByFile() const { return !m_namesOfFiles.empty(); }
    /// The ids of the recordings that it names, even with no rows.
    const std::vector<int>& recordings() const { return m_recordings; }

    int recordingAt(int row) const { return m_recordings[nameAt(row)]; }
    /// Throws Error for a time that is missing, or an end before the start.
    Span spanAt(int row) const;

    /// Whether this is a Raven table of several files whose times never start anew, with no offsets to go by. Only
    /// before `enrol`.
    bool timesMayRunOn() const;

    /// Where a row id holds the class too, as BirdCLEF 2022's do: the class of each row.
    const TextColumn& classesInIds() const { return m_idClasses; }

    /// For a layout that names a class on each line: the number that `resolve` gives for each row's names, or `unnamed`
    /// where a row has none. With no column for it, the class is named after the verdict column, or else after the
    /// file.
    std::vector<int>
    classesByRow(const std::function<int(const QString& name, const SpeciesName& others)>& resolve) const;

    /// The names in a row's columns for code, scientific and common name.
    SpeciesName speciesAt(int row) const;

private:
    /// A column of times, parsed. An empty cell is NaN.
    struct Times {
        int column = -1;
        std::vector<double> byCode;

        explicit operator bool() const { return column >= 0; }
    };

    int nameAt(int row) const { return m_nameCodes.empty() ? 0 : m_nameCodes[row]; }
    bool namesClasses() const;
    void readNames();
    void readTimes(const ReadOptions& options);
    Times timesOf(Role role) const;
    double timeAt(const Times& times, int row) const;

    Rows::Timing m_timing = Rows::Timing::Whole;

    std::vector<RecordingName> m_names; ///< Until they are in the catalogue.
    /// Those of the names that `enrol` makes from a file's path.
    std::vector<std::pair<int, QString>> m_namesOfFiles;
    std::vector<int> m_nameCodes;
    std::vector<int> m_recordings;
    TextColumn m_idClasses;
    Times m_start, m_end, m_duration, m_offset;
    std::vector<int> m_indices;
    Rows::Grid m_grid;
};

} // namespace calltune
