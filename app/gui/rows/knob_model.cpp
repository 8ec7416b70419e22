#include "app/gui/rows/knob_model.h"

#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

namespace calltune {
namespace {

SliderScale scaleOfKnob(const Knob& knob)
{
    constexpr double decades = 4;
    const double neutral = knob.positionOf(knob.neutral);
    return {-decades * neutral, decades * (1 - neutral)};
}

double factorOfSetting(const Knob& knob, double value)
{
    // A value past the end where the neutral one lies must not pass for it.
    const double factor = scaleOfKnob(knob).factorAt(knob.positionOf(value));
    return value == knob.neutral ? 1 : std::abs(factor - 1) < 1e-9 ? 1 + 1e-9 : factor;
}

} // namespace

KnobModel::KnobModel(Context& context)
    : m_context(context), m_job(context, [this](LatestJob& job) { startCurves(job); })
{
    connect(&context.results, &Results::rebuilt, this, &KnobModel::makeKnobs);
    connect(&context.results, &Results::comparingChanged, this, &KnobModel::showValues);
    connect(&context.results, &Results::settled, &m_job, &SceneJob::request);
    connect(&context.document, &Document::workChanged, this, &KnobModel::showValues);
    connect(&context.document, &Document::workspaceChanged, this, [this] {
        m_source.reset();
        m_knobs.clear();
        m_curves.clear();
        showKnobs();
    });
    makeKnobs();
}

void KnobModel::makeKnobs()
{
    // The tuning set's ranges and names serve both sets. While the recipe fails, the knobs stay, to mend it with.
    const SetResults* tuning = m_context.results.of(Set::Tuning);
    const std::optional<RowScene> scene = sceneOf(m_context, tuning != nullptr ? tuning : m_context.results.viewed());
    if (!scene)
        return;
    if (const std::pair source(scene->workspace.get(), scene->runNames); std::exchange(m_source, source) != source) {
        m_knobs = scene->workspace->task().rows->knobs(*scene);
        m_curves.clear();
        showKnobs();
    }
    emit headerDataChanged(Qt::Horizontal, 0, FactorRow::ColumnCount - 1);
    showValues();
}

void KnobModel::showKnobs()
{
    beginResetModel();
    m_shown.clear();
    m_visible.clear();
    for (int index = 0; index < std::ssize(m_knobs); ++index) {
        if (m_knobs[index].title.contains(m_filter, Qt::CaseInsensitive))
            m_shown.push_back(index);
    }
    endResetModel();
}

void KnobModel::showValues()
{
    if (rowCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, FactorRow::ColumnCount - 1));
}

void KnobModel::setFilter(const QString& text)
{
    m_filter = text.trimmed();
    showKnobs();
}

void KnobModel::setVisibleRows(const QModelIndexList& rows)
{
    m_visible.clear();
    for (const QModelIndex& row : rows)
        m_visible.push_back(m_shown[row.row()]);
    m_job.request();
}

/// One curve a turn, so that each shows as soon as it is there.
void KnobModel::startCurves(LatestJob& job)
{
    const Results& results = m_context.results;
    const auto stale = std::ranges::find_if(
        m_visible, [&](int index) { return m_curves.value(index).revision != results.revision(); });
    std::optional<RowScene> scene = sceneOf(m_context, results.labelled());
    if (!scene || stale == m_visible.end() || m_context.document.isAdjusting() || !results.isCurrent())
        return;
    const auto work = [knob = m_knobs[*stale], scene = std::move(*scene), recipe = results.recipe(),
                       &metric = results.metric(), revision = results.revision()](const Task& task) {
        const KnobCurve found = curveOf(knob, scene, recipe, metric, task);
        ResponseCurve shape{.lowest = mostFinite, .highest = -mostFinite, .isStepped = !knob.stops.empty()};
        double best = knob.neutral;
        for (std::size_t point = 0; point < found.settings.size(); ++point) {
            const double gain = metric.gain(0, found.values[point]);
            shape.factors.push_back(factorOfSetting(knob, found.settings[point]));
            shape.gains.push_back(gain);
            // Of equally good values, the mildest.
            const bool isMilder = std::abs(std::log(shape.factors.back())) < std::abs(std::log(shape.bestFactor));
            if (gain > shape.highest + 1e-12 || (gain >= shape.highest - 1e-12 && isMilder)) {
                shape.bestFactor = shape.factors.back();
                best = found.settings[point];
            }
            shape.lowest = std::min(shape.lowest, gain);
            shape.highest = std::max(shape.highest, gain);
        }
        return Curve{shape.gains.empty() ? nullptr : std::make_shared<const ResponseCurve>(shape), best, revision};
    };
    job.start(work, [this, knob = *stale](const Curve& curve) {
        if (curve.revision == m_context.results.revision())
            m_curves[knob] = curve;
        showValues();
        m_job.request();
    });
}

int KnobModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_shown.size());
}

int KnobModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FactorRow::ColumnCount;
}

bool KnobModel::isLocked(const Knob& knob) const
{
    return knob.isLockable && m_context.document.work().locked.contains(knob.className);
}

double KnobModel::valueOf(const Knob& knob) const
{
    return m_context.results.isComparing() ? knob.neutral : knob.get(m_context.document.recipe());
}

QVariant KnobModel::data(const QModelIndex& index, int role) const
{
    const Knob& knob = knobAt(index);
    const Curve curve = m_curves.value(m_shown[index.row()]);
    const double value = valueOf(knob);
    if (role == FactorRow::role) {
        FactorRow row{.colour = Theme::current().speciesColour(knob.className.isEmpty() ? 0 : -1),
                      .scale = scaleOfKnob(knob),
                      .factor = factorOfSetting(knob, value)};
        row.locked = isLocked(knob);
        row.isLockable = knob.isLockable;
        row.curve = curve.shape;
        row.isCurveStale = curve.revision != m_context.results.revision();
        row.fullRange = curve.shape ? 0.02 * std::abs(curve.shape->highest) : 0;
        return QVariant::fromValue(row);
    }
    if (role == Qt::ToolTipRole)
        return plainToolTip(knob.title + '\n' + knob.description +
                            (curve.shape ? tr("\nBest on these rows: %1, at %2 (B)")
                                               .arg(metricText(std::abs(curve.shape->highest)), knob.textOf(curve.best))
                                         : QString()));
    if (role == Qt::AccessibleTextRole)
        return knob.title + ' ' + knob.textOf(value);
    if (role != Qt::DisplayRole && role != Qt::EditRole)
        return {};
    return index.column() == FactorRow::Name    ? knob.title
           : index.column() == FactorRow::Value ? knob.textOf(value)
                                                : QVariant();
}

QVariant KnobModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return role == Qt::TextAlignmentRole && section == FactorRow::Value
                   ? QVariant(int(Qt::AlignRight | Qt::AlignVCenter))
                   : QVariant();
    switch (section) {
    case FactorRow::Name:
        return tr("Setting");
    case FactorRow::Slider:
        return m_context.results.labelled() != nullptr ? tr("%1, best up").arg(m_context.results.metric().title) : "";
    case FactorRow::Value:
        return tr("Value");
    case FactorRow::Lock:
        return "";
    default:
        return {};
    }
}

Qt::ItemFlags KnobModel::flags(const QModelIndex& index) const
{
    const bool isEditable = index.column() == FactorRow::Value && !isLocked(knobAt(index));
    return QAbstractTableModel::flags(index).setFlag(Qt::ItemIsEditable, isEditable);
}

std::optional<Recipe> KnobModel::checked(const Knob& knob, double value) const
{
    const Recipe recipe = knob.set(m_context.document.recipe(), value);
    const bool isAllowed = m_context.activity.attempt([&] { Recipe::fromJson(recipe.toJson()); });
    return isAllowed ? std::optional(recipe) : std::nullopt;
}

bool KnobModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    const Knob& knob = knobAt(index);
    const QString text = value.toString().trimmed();
    if (role != Qt::EditRole || text == data(index, role))
        return false;
    const std::optional<double> typed = text.isEmpty() || text == knob.neutralText ? knob.neutral
                                        : text == knob.otherText                   ? knob.stops.back()
                                                                                   : parseNumber(text.toStdString());
    if (!typed)
        m_context.activity.complain(tr("%1 is not a number.").arg(quoted(text)));
    const std::optional<Recipe> recipe = typed ? checked(knob, *typed) : std::nullopt;
    if (recipe)
        m_context.document.editRecipe(tr("Set %1").arg(menuText(knob.title)), *recipe);
    return recipe.has_value();
}

void KnobModel::adjust(const QModelIndex& index, double factor, bool steps)
{
    const Knob& knob = knobAt(index);
    const Curve curve = m_curves.value(m_shown[index.row()]);
    const double before = valueOf(knob);
    double value = factor == 1 ? knob.neutral
                   : curve.shape && factor == curve.shape->bestFactor
                       ? curve.best
                       : knob.valueAt(scaleOfKnob(knob).positionOf(factor));
    if (steps && !knob.stops.empty() && value == before) {
        const double step = (factor > factorOfSetting(knob, before) ? 1 : -1) / double(knob.stops.size() - 1);
        value = knob.valueAt(std::clamp(knob.positionOf(before) + step, 0.0, 1.0));
    }
    if (m_context.results.isComparing() || value == before)
        return;
    Work work = m_context.document.work();
    work.recipe = knob.set(work.recipe, value);
    m_context.document.adjust(tr("Move %1").arg(menuText(knob.title)), work);
}

void KnobModel::reset(const std::optional<QModelIndexList>& rows)
{
    Recipe recipe = m_context.document.recipe();
    const auto resetOne = [&](const Knob& knob) {
        if (!isLocked(knob))
            recipe = knob.set(recipe, knob.neutral);
    };
    if (!rows)
        std::ranges::for_each(m_knobs, resetOne);
    for (const QModelIndex& row : rows.value_or(QModelIndexList()))
        resetOne(knobAt(row));
    m_context.document.editRecipe(tr("Reset"), recipe);
}

} // namespace calltune
