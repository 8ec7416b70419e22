#include "app/gui/runs/runs_model.h"

#include "core/base/text.h"
#include "core/formats/values.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QFileInfo>
#include <QFont>

namespace calltune {
namespace {

QString notedText(std::optional<double> value)
{
    return value ? QString::number(*value, 'g', 8) : QString();
}

/// Nothing for a NaN, so that such cells sort together.
QVariant orderOfNumber(double value)
{
    return std::isnan(value) ? QVariant() : value;
}

} // namespace

RunsModel::RunsModel(Context& context, const Standings& standings) : m_context(context), m_standings(standings)
{
    const auto refresh = [this] {
        if (rowCount() > 0)
            emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    };
    connect(&standings, &Standings::aboutToReshape, this, &RunsModel::beginResetModel);
    connect(&standings, &Standings::reshaped, this, &RunsModel::endResetModel);
    connect(&standings, &Standings::changed, this, refresh);
    connect(&context.document, &Document::viewChanged, this, [this, refresh](const View& before) {
        if (before.overlay != m_context.document.view().overlay)
            refresh();
    });
}

int RunsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_standings.entries().size());
}

int RunsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : OtherMetrics + std::max(0, int(m_standings.metrics().size()) - 1);
}

bool RunsModel::isUseful(int column) const
{
    return !m_standings.metrics().empty() || (column != MainMetric && column != Change && column != WonAndLost);
}

int RunsModel::metricIn(int column) const
{
    const int index = column == MainMetric ? 0 : column >= OtherMetrics ? column - OtherMetrics + 1 : -1;
    return index < std::ssize(m_standings.metrics()) ? index : -1;
}

RunsModel::Cell RunsModel::nameCell(const Contender& contender) const
{
    const QStringList kinds{tr("A model's raw scores"), tr("The equal blend of the models' raw scores"),
                            tr("The recipe as it is now"), tr("A snapshot")};
    QString tip = contender.name + '\n' + kinds[int(contender.kind)];
    if (contender.variant && contender.kind >= Contender::Kind::Current) {
        const QString run = snapshotRunName(*m_context.document.workspace(), contender.variant->run);
        QStringList steps;
        for (const Step& step : contender.variant->recipe.steps) {
            if (step.enabled)
                steps << step.type->title;
        }
        tip += tr(", on %1: %2")
                   .arg(run.isEmpty() ? tr("the blend") : run, steps.isEmpty() ? tr("no steps") : steps.join(", "));
    }
    if (contender.key == m_context.document.view().overlay)
        return {"∿ " + contender.name, contender.name, tip + tr("\nIt is overlaid in the lanes.")};
    return {contender.name, contender.name, tip};
}

RunsModel::Cell RunsModel::changeCell(const Standings::Entry& entry) const
{
    const Theme& theme = Theme::current();
    const Standings::Entry& baseline = *m_standings.baseline();
    if (entry.contender.variant == baseline.contender.variant)
        return {&entry == &baseline ? tr("baseline") : tr("as the baseline"), 0.0, {}, theme.faintText};
    if (entry.standing && !entry.standing->comparison && !entry.standing->values.empty() &&
        !entry.standing->problem.isEmpty())
        return {tr("not comparable"), {}, entry.standing->problem, theme.loss};
    if (!entry.standing || !entry.standing->comparison)
        return {entry.isStale ? "…" : "–", {}, entry.standing ? entry.standing->problem : QString()};

    const Difference& difference = entry.standing->comparison->difference;
    const Metric& metric = *m_standings.metrics().front();
    const auto [low, high] =
        std::minmax({metric.gain(0, difference.gainInterval.low), metric.gain(0, difference.gainInterval.high)});
    const QString change = changeText(difference.after - difference.before);
    if (std::isnan(low))
        return {change, orderOfNumber(difference.gain), tr("There are too few recordings for an interval.")};
    const QString verdict = difference.isClearGain()   ? tr("Clearly better than %1.")
                            : difference.isClearLoss() ? tr("Clearly worse than %1.")
                                                       : tr("Not clearly different from %1.");
    return {QString("%1 (%2, %3)").arg(change, changeText(low), changeText(high)), orderOfNumber(difference.gain),
            verdict.arg(baseline.contender.name) +
                tr("\nThe 95% interval is from a paired bootstrap over %1.")
                    .arg(counted(difference.unitCount, m_context.document.workspace()->task().unit)),
            difference.isClearGain()   ? theme.gain
            : difference.isClearLoss() ? theme.loss
                                       : QColor()};
}

RunsModel::Cell RunsModel::cellOf(const Standings::Entry& entry, int column) const
{
    const Contender& contender = entry.contender;
    const Standing unknown;
    const Standing& standing = entry.standing ? *entry.standing : unknown;
    if (const int metric = metricIn(column); metric >= 0) {
        if (standing.values.empty())
            return {entry.isStale ? "…" : "–", {}, standing.problem};
        return {metricText(standing.values[metric]), orderOfNumber(standing.values[metric])};
    }
    switch (column) {
    case Name:
        return nameCell(contender);
    case Change:
        return isUseful(column) ? changeCell(entry) : Cell();
    case WonAndLost: {
        if (!standing.comparison)
            return {};
        QStringList won;
        QStringList lost;
        for (const ClassChange& change : standing.comparison->classes) {
            const QString name = m_context.document.displayName(change.name);
            change.contribution > 0 ? won.append(name) : lost.prepend(name);
        }
        const auto some = [](const QStringList& names) { return names.isEmpty() ? tr("none") : someOf(names); };
        return {QString("%1 : %2").arg(won.size()).arg(lost.size()), won.size() - lost.size(),
                tr("Won: %1\nLost: %2").arg(some(won), some(lost))};
    }
    case Correlation:
        if (contender.variant == m_standings.baseline()->contender.variant)
            return {isUseful(Change) || &entry != m_standings.baseline() ? "1" : tr("baseline"),
                    1.0,
                    {},
                    Theme::current().faintText};
        return {!entry.standing && entry.isStale ? "…" : metricText(standing.correlation),
                orderOfNumber(standing.correlation)};
    case Leaderboard:
        return {notedText(contender.notes.leaderboard),
                orderOfNumber(contender.notes.leaderboard.value_or(std::nan("")))};
    case Minutes:
        if (contender.minutes && !contender.notes.minutes)
            return {notedText(contender.minutes), *contender.minutes, tr("The time of the models that it needs"),
                    Theme::current().faintText};
        return {notedText(contender.minutes), orderOfNumber(contender.minutes.value_or(std::nan("")))};
    case File: {
        QStringList lines;
        for (const auto& [path, time] : contender.exports)
            lines << time.toLocalTime().toString("yyyy-MM-dd HH:mm  ") + path;
        const QString name = lines.isEmpty() ? QString() : QFileInfo(contender.exports.back().path).fileName();
        return {name, name, lines.join('\n')};
    }
    default:
        return {};
    }
}

QVariant RunsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid())
        return {};
    const Standings::Entry& entry = m_standings.entries()[index.row()];
    const int column = index.column();
    const bool isTyped = column == Leaderboard || column == Minutes;
    switch (role) {
    case KeyRole:
        return entry.contender.key;
    case Qt::DisplayRole:
        return cellOf(entry, column).text;
    case SortRole:
        return cellOf(entry, column).order;
    case Qt::EditRole:
        return column == Name      ? entry.contender.name
               : column == Minutes ? notedText(entry.contender.notes.minutes)
                                   : cellOf(entry, column).text;
    case Qt::ToolTipRole:
        if (const QString tip = cellOf(entry, column).tip; !tip.isEmpty())
            return plainToolTip(tip);
        return isTyped && flags(index).testFlag(Qt::ItemIsEditable) ? tr("Double-click to type") : QVariant();
    case Qt::ForegroundRole: {
        const bool isFaint = entry.isStale && column != Name && column != File && !isTyped;
        const QColor colour = isFaint ? Theme::current().faintText : cellOf(entry, column).colour;
        return colour.isValid() ? colour : QVariant();
    }
    case Qt::FontRole: {
        QFont font;
        font.setItalic(column == Name && entry.contender.kind == Contender::Kind::Current);
        return font;
    }
    case Qt::TextAlignmentRole:
        return headerData(column, Qt::Horizontal, role);
    default:
        return {};
    }
}

QVariant RunsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole)
        return int((section == Name || section == File || section == Change ? Qt::AlignLeft : Qt::AlignRight) |
                   Qt::AlignVCenter);
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole))
        return {};
    QList<std::pair<QString, QString>> headings{
        {tr("Run"), tr("The models, their blend, the recipe as it is now, and its snapshots")},
        {},
        {tr("Difference (95%)"), tr("From the baseline, with the interval of a paired bootstrap over recordings")},
        {tr("Won:lost"), tr("How many species gained, and how many lost, against the baseline")},
        {tr("Corr."), tr("The correlation of the probabilities with the baseline's, averaged over the species")},
        {tr("Board"), tr("The leaderboard score, as you typed it")},
        {tr("Min."), tr("The inference time in minutes, as you typed it")},
        {tr("Exported"), tr("The file that was last exported with this recipe")}};
    auto [title, tip] = headings.value(section);
    tip = m_context.document.workspace()->task().worded(tip);
    if (const int metric = metricIn(section); metric >= 0)
        std::tie(title, tip) =
            std::pair(m_standings.metrics()[metric]->title, m_standings.metrics()[metric]->description);
    return role == Qt::DisplayRole ? title : plainToolTip(tip);
}

Qt::ItemFlags RunsModel::flags(const QModelIndex& index) const
{
    if (!index.isValid())
        return {};
    const Contender::Kind kind = m_standings.entries()[index.row()].contender.kind;
    const bool isEditable = index.column() == Name ? kind == Contender::Kind::Snapshot
                                                   : (index.column() == Leaderboard || index.column() == Minutes) &&
                                                         kind != Contender::Kind::Current;
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, isEditable);
}

bool RunsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable))
        return false;
    const QString key = index.data(KeyRole).toString();
    const QString text = value.toString().simplified();
    Work work = m_context.document.work();
    if (index.column() == Name) {
        Snapshot* snapshot = work.runs.find(key);
        if (snapshot == nullptr || text.isEmpty())
            return false;
        snapshot->name = text;
        m_context.document.edit(tr("Rename Snapshot"), work);
        return true;
    }

    const bool isTime = index.column() == Minutes;
    const std::optional<double> number = parseNumber(text.toStdString());
    constexpr double largest = 1e9;
    if (!text.isEmpty() && (!number || std::abs(*number) > largest || (isTime && *number < 0))) {
        m_context.activity.complain((isTime ? tr("%1 is no time. Type the minutes, such as 25.")
                                            : tr("%1 is no score. Type a number, such as 0.912."))
                                        .arg(quoted(text)));
        return false;
    }
    RunNotes& notes = work.runs.notes[key];
    (isTime ? notes.minutes : notes.leaderboard) = number;
    if (notes == RunNotes())
        work.runs.notes.remove(key);
    m_context.document.edit(isTime ? tr("Set the Inference Time") : tr("Set the Leaderboard Score"), work);
    return true;
}

} // namespace calltune
