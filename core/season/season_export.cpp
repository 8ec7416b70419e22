#include "core/season/season_export.h"

#include "core/exports/line_writer.h"

namespace calltune {
namespace {

/// Writes a SeasonTable bin by bin.
class SeasonWriter
{
public:
    SeasonWriter(const Season& season, const SeasonTable& counts, const ClassCatalogue& names)
        : m_season(season), m_bins(counts.bins), m_byBin(counts.bins.bins().size())
    {
        for (int index = 0; index < std::ssize(counts.byClass); ++index) {
            if (counts.byClass[index].empty())
                continue;
            for (const SeasonCount& count : counts.byClass[index])
                m_byBin[count.bin].emplace_back(int(m_classes.size()), &count);
            m_classes << season.table().classes[index];
            const SpeciesName& name = m_names.emplace_back(names.namesOf(m_classes.back()));
            m_isNamed = m_isNamed || !name.scientific.isEmpty() || !name.common.isEmpty();
        }
    }

    qint64 writeLong(LineWriter& file) const
    {
        const bool isTimed = m_season.table().rows->timing() == Rows::Timing::Timed;
        const QStringList header =
            binHeader() << "class" << (m_isNamed ? QStringList{"scientific_name", "common_name"} : QStringList())
                        << "detections" << "per_hour" << "confirmed" << "windows"
                        << (isTimed ? QStringList("seconds") : QStringList());
        file.writeHeader(header);
        qint64 lineCount = 0;
        for (const auto& counts : m_byBin)
            lineCount += std::max<qint64>(1, std::ssize(counts));
        const auto fieldsABin = int(header.size() * lineCount / std::max<qint64>(1, std::ssize(m_byBin)));
        file.write(std::ssize(m_byBin), fieldsABin, [&](qint64 index, Lines& lines) {
            const SeasonBin& bin = m_bins.bins()[index];
            const QStringList key = keyTexts(bin);
            const auto addLine = [&](const QString& name, const SpeciesName& species, const SeasonCount& count) {
                addBin(key, bin, lines).name(name);
                if (m_isNamed)
                    lines.name(species.scientific).name(species.common);
                lines.number(count.detections).number(Tally{double(count.detections), bin.hours()}.value());
                lines.number(count.confirmed).number(count.windows);
                if (isTimed)
                    lines.number(tidySeconds(count.seconds));
                lines.endLine();
            };
            if (m_byBin[index].empty())
                addLine({}, {}, {});
            for (const auto& [column, count] : m_byBin[index])
                addLine(m_classes[column], m_names[column], *count);
        });
        return lineCount;
    }

    qint64 writeWide(LineWriter& file) const
    {
        const QStringList header = binHeader() << m_classes;
        file.write(1, int(header.size()), [&](qint64, Lines& lines) {
            for (const QString& name : header)
                lines.name(name);
            lines.endLine();
        });
        file.write(std::ssize(m_byBin), int(header.size()), [&](qint64 index, Lines& lines) {
            addBin(keyTexts(m_bins.bins()[index]), m_bins.bins()[index], lines);
            auto next = m_byBin[index].begin();
            for (int column = 0; column < m_classes.size(); ++column) {
                if (next != m_byBin[index].end() && next->first == column)
                    lines.number(next++->second->detections);
                else
                    lines.text("0");
            }
            lines.endLine();
        });
        return std::ssize(m_byBin);
    }

private:
    QStringList binHeader() const { return m_bins.split().columns() << "recordings" << "hours" << "hours_estimated"; }
    QStringList keyTexts(const SeasonBin& bin) const
    {
        return bin.key.texts(m_bins.split(), m_season.places().sites());
    }

    static Lines& addBin(const QStringList& key, const SeasonBin& bin, Lines& lines)
    {
        for (const QString& text : key)
            lines.name(text);
        const double unknown = bin.seconds > 0 ? 0 : std::nan("");
        return lines.number(bin.recordings).number(bin.hours() + unknown).number(bin.estimatedSeconds / 3600 + unknown);
    }

    const Season& m_season;
    const SeasonBins& m_bins;
    // Of the classes that were detected:
    QStringList m_classes;
    std::vector<SpeciesName> m_names;
    bool m_isNamed = false;
    /// Each count with the index of its class among those.
    std::vector<std::vector<std::pair<int, const SeasonCount*>>> m_byBin;
};

} // namespace

qint64 writeSeasonTable(const QString& path, const Season& season, const SeasonTable& counts, SeasonLayout layout,
                        const ClassCatalogue& names, const QStringList& inputs, const Task& task)
{
    const SeasonWriter writer(season, counts, names);
    LineWriter file(path, inputs, ',', task);
    file.markForSpreadsheets();
    const qint64 lineCount = layout == SeasonLayout::Long ? writer.writeLong(file) : writer.writeWide(file);
    file.commit();
    return lineCount;
}

qint64 writeSplitMetrics(const QString& path, const SplitMetrics& metrics, const RecordingPlaces& places,
                         const QStringList& inputs)
{
    QStringList header = metrics.split.columns() << "recordings" << "rows" << "present";
    for (const Metric* metric : metrics.metrics)
        header << metric->name;
    LineWriter file(path, inputs);
    file.markForSpreadsheets();
    file.writeHeader(header);
    file.write(std::ssize(metrics.measured), int(header.size()), [&](qint64 index, Lines& lines) {
        const GroupMeasures& group = metrics.measured[index];
        for (const QString& text : metrics.keys[group.group].texts(metrics.split, places.sites()))
            lines.name(text);
        lines.number(group.recordings).number(group.rows).number(double(group.present));
        for (const double value : group.values)
            lines.number(value);
        lines.endLine();
    });
    file.commit();
    return std::ssize(metrics.measured);
}

} // namespace calltune
