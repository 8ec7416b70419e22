#include "core/review/review_sample.h"

#include "core/fit/shuffle.h"

#include <QSet>

namespace calltune {
namespace {

/// The finaliser of SplitMix64. Unlike qHash, it gives the same numbers on every platform.
quint64 stirred(quint64 state, quint64 value)
{
    quint64 bits = (state ^ value) + 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
}

quint64 stirred(quint64 state, const QString& text)
{
    for (const QChar letter : text)
        state = stirred(state, quint64(letter.unicode()));
    return state;
}

/// A window's place in the order of its band.
struct Lot {
    bool isNew;
    quint64 number;
    int row;

    auto operator<=>(const Lot&) const = default;
};

/// The lots that come first in one band: all that were judged, and at most so many new ones.
class BandLots
{
public:
    void add(Lot lot, int mostNew)
    {
        m_judgedCount += int(!lot.isNew);
        m_lots.push_back(lot);
        std::ranges::push_heap(m_lots);
        if (std::ssize(m_lots) > m_judgedCount + mostNew) {
            std::ranges::pop_heap(m_lots);
            m_lots.pop_back();
        }
    }

    int judgedCount() const { return m_judgedCount; }
    std::vector<Lot> take()
    {
        std::ranges::sort(m_lots);
        return std::move(m_lots);
    }

private:
    std::vector<Lot> m_lots;
    int m_judgedCount = 0;
};

/// The rows of one lot from each band in turn, until `count` are taken. Judged ones are always taken.
std::vector<int> dealLots(std::span<BandLots> bands, int count, quint64 seed)
{
    std::vector<std::vector<Lot>> lots;
    std::size_t rounds = 0;
    for (BandLots& band : bands) {
        count -= band.judgedCount();
        rounds = std::max(rounds, lots.emplace_back(band.take()).size());
    }
    std::vector<int> rows;
    std::mt19937_64 random(seed);
    for (std::size_t round = 0; round < rounds; ++round) {
        // In a rising or falling order the listener would know what to expect.
        for (const int band : shuffledIndices(int(bands.size()), random)) {
            if (round < lots[band].size() && (!lots[band][round].isNew || count-- > 0))
                rows.push_back(lots[band][round].row);
        }
    }
    return rows;
}

std::vector<bool> audibleRecordings(const Rows& rows, const Workspace& workspace)
{
    std::vector<bool> audible;
    for (const QString& name : rows.recordings())
        audible.push_back(!workspace.files.value(name).audio.isEmpty());
    if (std::ranges::count(audible, true) == 0)
        audible.flip();
    return audible;
}

} // namespace

ReviewSample::ReviewSample(const ScoreTable& raw, const Workspace& workspace, const SampleRequest& request,
                           const Task& task)
    : m_className(request.className),
      m_rows(raw.rows),
      m_column(raw.columns[raw.classes.indexOf(request.className)]),
      m_isAudible(audibleRecordings(*raw.rows, workspace))
{
    if (m_rows->timing() == Rows::Timing::Indexed)
        throw Error("The windows have numbers but no times, so there is nothing to listen to. Give their --hop.");
    QSet<int> judged;
    const Annotations verdicts = verdictsIn(workspace, m_className);
    for (auto entry = verdicts.cbegin(); entry != verdicts.cend(); ++entry) {
        for (const Annotation& verdict : *entry) {
            if (verdict.kind == Annotation::Kind::SampledVerdict)
                judged << rowOf(entry.key(), verdict.span);
        }
    }

    std::array<BandLots, bandCount> lots;
    const Column& column = *m_column.data;
    for (int recording = 0; recording < m_rows->recordingCount(); ++recording) {
        task.report("Sampling", double(recording) / m_rows->recordingCount());
        const RowRange positions = m_isAudible[recording] ? column.positions(m_rows->of(recording)) : RowRange();
        const quint64 state = positions.size() > 0 ? stirred(request.seed, m_rows->recordings()[recording]) : 0;
        for (int position = positions.begin; position < positions.end; ++position) {
            const int band = bandOfScore(column.values[position]);
            ++m_bandSizes[band];
            if (scoreBandEdges[band] < request.lowest || scoreBandEdges[band + 1] > request.highest)
                continue;
            ++m_population;
            const int row = column.rowAt(position);
            const auto microseconds = quint64(std::llround(m_rows->span(recording, row).start * 1e6));
            lots[band].add({!judged.contains(row), stirred(state, microseconds), row}, request.count);
        }
    }
    for (const int row : dealLots(lots, request.count, request.seed)) {
        const int recording = m_rows->recordingOf(row);
        m_clips.push_back(
            {m_rows->recordings()[recording], m_className, m_rows->span(recording, row), m_column.probabilityAt(row)});
    }
}

int ReviewSample::bandOfScore(double score) const
{
    const auto inner = std::span(scoreBandEdges).subspan(1, bandCount - 1);
    return int(std::ranges::upper_bound(inner, m_column.calibration.probability(score)) - inner.begin());
}

int ReviewSample::rowOf(const QString& recording, Span span) const
{
    const int index = m_rows->indexOf(recording);
    const int row = index >= 0 && m_isAudible[index] ? m_rows->find(index, span) : -1;
    return row >= 0 && !m_column.data->valuesIn({row, row + 1}).empty() ? row : -1;
}

std::array<ReviewSample::Stratum, ReviewSample::bandCount> ReviewSample::strataOf(Annotations& verdicts) const
{
    std::array<Stratum, bandCount> strata;
    for (auto entry = verdicts.begin(); entry != verdicts.end(); ++entry) {
        for (Annotation& verdict : *entry) {
            const bool counts = verdict.className == m_className && countsInEstimates(verdict);
            const int row = counts ? rowOf(entry.key(), verdict.span) : -1;
            if (row < 0)
                continue;
            Stratum& stratum = strata[bandOfScore(m_column.scoreAt(row))];
            if (verdict.chance == 1)
                ++stratum.certainCount;
            else
                stratum.sharing.push_back(&verdict);
        }
    }
    return strata;
}

double ReviewSample::chanceIn(int band, const Stratum& stratum, int added) const
{
    const double rest = std::max(1, m_bandSizes[band] - stratum.certainCount);
    return std::min(1.0, (double(stratum.sharing.size()) + added) / rest);
}

void ReviewSample::judge(Annotations& verdicts, std::span<const ReviewClip> clips, Presence presence) const
{
    std::array<bool, bandCount> changesCount{};
    std::vector<Annotation> given;
    const std::array before = strataOf(verdicts);
    for (const ReviewClip& clip : clips) {
        const int band = bandOfScore(m_column.scoreAt(rowOf(clip.recording, clip.span)));
        const Annotation* earlier = verdictOn(verdicts, clip);
        const bool counted = earlier != nullptr && countsInEstimates(*earlier);
        const bool counts = presence != Presence::Unknown;
        changesCount[band] = changesCount[band] || counted != counts;
        // Any chance under 1 has it share the band, which settles the chance below.
        const double chance = counted ? earlier->chance : counts ? 0 : chanceIn(band, before[band], 1);
        given.push_back({m_className, clip.span, presence, Annotation::Kind::SampledVerdict, chance});
    }

    for (int band = 0; band < bandCount; ++band) {
        // A spreadsheet may have rounded the chances.
        const auto isOfThisBand = [due = chanceIn(band, before[band])](const Annotation* verdict) {
            return std::abs(verdict->chance / due - 1) < 1e-3;
        };
        if (!changesCount[band] || std::ranges::all_of(before[band].sharing, isOfThisBand))
            continue;
        for (Annotation* verdict : before[band].sharing)
            verdict->chance = 1;
    }
    for (std::size_t index = 0; index < clips.size(); ++index)
        addAnnotation(verdicts[clips[index].recording], given[index]);

    const std::array after = strataOf(verdicts);
    for (int band = 0; band < bandCount; ++band) {
        for (Annotation* verdict : after[band].sharing)
            verdict->chance = changesCount[band] ? chanceIn(band, after[band]) : verdict->chance;
    }
}

} // namespace calltune
