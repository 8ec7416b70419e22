#include "app/gui/panels/factor_model.h"

#include "app/gui/fitting/prevalences.h"
#include "app/gui/fitting/verdicts.h"
#include "core/formats/values.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QCollator>

namespace calltune {

FactorModel::FactorModel(Context& context, CurveCache& curves) : m_context(context), m_curves(curves)
{
    connect(&context.results, &Results::rebuilt, this, &FactorModel::followResults);
    connect(&context.results, &Results::comparingChanged, this, &FactorModel::refresh);
    connect(&context.results, &Results::settled, this, &FactorModel::refresh);
    connect(&context.lanes, &LaneOrder::changed, this, &FactorModel::refresh);
    connect(&curves, &CurveCache::changed, this, &FactorModel::refresh);
    connect(&context.results, &Results::factorChanged, this, [this](const QString& className) {
        if (const QModelIndex row = indexOf(className); row.isValid())
            emit dataChanged(row, row.siblingAtColumn(FactorRow::Lock));
    });
    // The handle follows the mouse even where the results lag.
    connect(&context.document, &Document::workChanged, this, [this] {
        if (!m_context.results.isCurrent())
            refresh();
    });
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.names != m_context.document.view().names)
            arrange();
        else if (before.asThresholds != m_context.document.view().asThresholds)
            followResults();
    });
}

QString FactorModel::classAt(const QModelIndex& index) const
{
    return m_classes.value(index.row());
}

QModelIndex FactorModel::indexOf(const QString& className) const
{
    return index(m_rows.value(className, -1), 0);
}

void FactorModel::setFilter(const QString& text)
{
    m_filter = folded(text);
    arrange();
}

void FactorModel::setOrder(Order order)
{
    m_order = order;
    arrange();
}

const Analysis& FactorModel::analysis() const
{
    return m_context.results.shown(*m_context.results.viewed()).analysis;
}

void FactorModel::followResults()
{
    const QStringList classes = m_context.results.viewed() != nullptr ? analysis().table().classes : QStringList();
    if (std::exchange(m_allClasses, classes) != classes)
        arrange();
    emit headerDataChanged(Qt::Horizontal, 0, FactorRow::Lock);
    refresh();
}

void FactorModel::arrange()
{
    struct Entry {
        double rank;
        QCollatorSortKey name;
        QString className;
    };
    const Document& document = m_context.document;
    const SetResults* labelled = m_context.results.labelled();
    const auto rankOf = [&](int index) -> double {
        const QString& name = m_allClasses[index];
        const double predicted = m_context.results.viewed()->calibrated.shares[index].prevalence;
        switch (m_order) {
        case Order::Labelled:
            if (labelled == nullptr || labelled->indexOf(name) < 0)
                return labelled == nullptr ? -predicted : 0;
            return -double(labelled->raw.analysis.truth().classes()[labelled->indexOf(name)].present.size());
        case Order::Factor:
            return -std::abs(std::log(analysis().factor(index)));
        case Order::Predicted:
            return -predicted;
        case Order::Gap: {
            const double reference = referencePrevalence(m_context, name);
            return std::isnan(reference) ? 0 : -std::abs(predicted - reference);
        }
        default:
            return m_order == Order::Table ? index : 0;
        }
    };
    const auto matches = [&](const QString& name) {
        const SpeciesName names = document.workspace()->classes.namesOf(name);
        return folded(QStringList{name, names.common, names.scientific, names.code}.join('|')).contains(m_filter);
    };
    QCollator collator{QLocale(QLocale::English)};
    collator.setNumericMode(true);
    std::vector<Entry> entries;
    for (int index = 0; index < m_allClasses.size(); ++index) {
        const QString& name = m_allClasses[index];
        if (m_filter.isEmpty() || matches(name))
            entries.push_back({rankOf(index), collator.sortKey(document.displayName(name)), name});
    }
    std::ranges::stable_sort(
        entries, [](const Entry& a, const Entry& b) { return a.rank != b.rank ? a.rank < b.rank : a.name < b.name; });

    beginResetModel();
    m_classes.clear();
    m_rows.clear();
    for (const Entry& entry : entries) {
        m_rows.insert(entry.className, int(m_classes.size()));
        m_classes << entry.className;
    }
    endResetModel();
}

void FactorModel::refresh()
{
    if (!m_classes.isEmpty())
        emit dataChanged(index(0, 0), index(rowCount() - 1, FactorRow::Lock));
}

int FactorModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_classes.size());
}

int FactorModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FactorRow::ColumnCount;
}

FactorRow FactorModel::rowOf(const QString& className) const
{
    const SetResults& set = *m_context.results.viewed();
    const int index = set.indexOf(className);
    const CurveCache::Entry curve = m_curves.curveOf(className);
    constexpr double leastShareOfHeight = 0.15;
    return {m_context.lanes.colourOf(className),
            m_context.lanes.hasColour(className),
            m_curves.scale(),
            m_context.results.isComparing() ? 1 : m_context.document.recipe().factor(className),
            highestFactorOf(analysis(), index),
            m_context.document.work().locked.contains(className),
            curve.curve,
            curve.isStale,
            leastShareOfHeight * m_curves.largestRange(),
            m_context.results.shown(set).shares[index].prevalence,
            referencePrevalence(m_context, className)};
}

QString FactorModel::textOf(const QString& className, int column) const
{
    const Results& results = m_context.results;
    const Calibration& calibration =
        analysis().pipeline().base().columns[results.viewed()->indexOf(className)].calibration;
    switch (column) {
    case FactorRow::Name:
        return m_context.document.displayName(className);
    case FactorRow::Value:
        if (m_context.document.view().asThresholds)
            return "≥" +
                   shortNumber(Calibration(calibration.scale()).probability(calibration.cut(analysis().threshold())));
        // The column has no room for a third digit after several zeros.
        return "×" + (calibration.factor() < 0.01 ? QString::number(calibration.factor(), 'g', 2)
                                                  : shortNumber(calibration.factor()));
    case FactorRow::Precision:
    case FactorRow::Recall: {
        const int index = results.labelled() != nullptr ? results.labelled()->indexOf(className) : -1;
        const double value = index < 0 || !results.labelled()->raw.analysis.evaluation().holds(recallMetric)
                                 ? std::nan("")
                                 : results.shown(*results.labelled())
                                       .analysis.evaluation()
                                       .classTally(column == FactorRow::Recall ? recallMetric : precisionMetric, index)
                                       .value();
        return std::isnan(value) ? "–" : QString::number(value, 'f', 2);
    }
    default:
        return {};
    }
}

QString FactorModel::toolTipOf(const QString& className) const
{
    const SpeciesName names = m_context.document.workspace()->classes.namesOf(className);
    QStringList all{className, names.common, names.scientific, names.code};
    all.removeAll(QString());
    all.removeDuplicates();
    const FactorRow row = rowOf(className);
    const SetResults& set = *m_context.results.viewed();
    const auto percent = [](double share) { return shortNumber(100 * share) + '%'; };
    QStringList lines{all.join(" · "),
                      tr("Predicted in %1 of rows").arg(percent(row.predicted)) +
                          (std::isnan(row.reference) ? QString() : tr(", against %1").arg(percent(row.reference))),
                      counted(m_context.results.shown(set).shares[set.indexOf(className)].detections, "detection")};
    if (hasOnlyVerdicts(m_context))
        lines << tr("Precision %1").arg(textOf(className, FactorRow::Precision));
    else if (m_context.results.labelled() != nullptr)
        lines << tr("Precision %1, recall %2")
                     .arg(textOf(className, FactorRow::Precision), textOf(className, FactorRow::Recall));
    if (row.curve && row.curve->highest > row.curve->lowest)
        lines << tr("%1 is best at ×%2").arg(m_context.results.metric().title, shortNumber(row.curve->bestFactor));
    if (std::isfinite(row.highestFactor))
        lines << tr("The slider stops at ×%1, where the threshold meets the list's floor.")
                     .arg(shortNumber(row.highestFactor));
    return plainToolTip(lines.join('\n'));
}

QVariant FactorModel::data(const QModelIndex& index, int role) const
{
    const QString className = classAt(index);
    // The results change before this model hears of it, and others may ask in between.
    if (m_context.results.viewed() == nullptr || m_context.results.viewed()->indexOf(className) < 0)
        return {};
    switch (role) {
    case FactorRow::role:
        return QVariant::fromValue(rowOf(className));
    case Qt::DisplayRole:
        return textOf(className, index.column());
    case Qt::EditRole:
        return textOf(className, index.column()).mid(index.column() == FactorRow::Value ? 1 : 0);
    case Qt::AccessibleTextRole:
        return textOf(className, FactorRow::Name) + ' ' + textOf(className, FactorRow::Value);
    case Qt::ToolTipRole:
        return index.column() == FactorRow::Lock ? tr("Reset (Del), and lock (L)") : toolTipOf(className);
    default:
        return {};
    }
}

QVariant FactorModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal)
        return {};
    const bool isLabelled = m_context.results.labelled() != nullptr;
    const Metric& metric = m_context.results.metric();
    const bool showsRates = isLabelled && metric.is(Metric::UsesThreshold);
    if ((section == FactorRow::Precision || section == FactorRow::Recall) && !showsRates)
        return {};
    if (section == FactorRow::Recall && hasOnlyVerdicts(m_context))
        return {};
    const bool asThresholds = m_context.document.view().asThresholds;
    const std::array<std::pair<QString, QString>, FactorRow::ColumnCount> texts{{
        {tr("Species"), tr("Double-click a name to pin its lane.")},
        {isLabelled ? metric.title : tr("Slider"),
         tr("Drag, with Shift for fine steps, or use the arrow keys. With labels, the curve shows the chosen metric "
            "over the whole range; higher is better.")},
        {asThresholds ? tr("Raw ≥") : tr("Factor"),
         asThresholds ? tr("The raw score from which the species is detected. Click to type.")
                      : tr("What the species' odds are multiplied by. Click to type.")},
        {tr("Prec."), tr("Precision on the tuning set")},
        {tr("Rec."), tr("Recall on the tuning set")},
        {tr("Share"),
         tr("The predicted prevalence as a bar, and the true or target one as a tick, on a square-root scale.")},
        {"", tr("Reset and lock")},
    }};
    if (role == Qt::TextAlignmentRole)
        return int(Qt::AlignVCenter |
                   (section >= FactorRow::Value && section <= FactorRow::Recall ? Qt::AlignRight : Qt::AlignLeft));
    return role == Qt::DisplayRole   ? texts[section].first
           : role == Qt::ToolTipRole ? plainToolTip(texts[section].second)
                                     : QVariant();
}

Qt::ItemFlags FactorModel::flags(const QModelIndex& index) const
{
    const bool isEditable =
        index.column() == FactorRow::Value && !m_context.document.work().locked.contains(classAt(index));
    return QAbstractTableModel::flags(index) | (isEditable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool FactorModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    // The editor shows a rounded value, which leaving it untouched must not set.
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable) || !data(index, role).isValid() ||
        value == data(index, role))
        return false;
    const QString className = classAt(index);
    const int classIndex = m_context.results.viewed()->indexOf(className);
    const QString text = value.toString().removeIf([](QChar c) { return QStringView(u"×xX*≥ ").contains(c); });
    double factor = parseNumber(text.toStdString()).value_or(0);
    const bool asThreshold = m_context.document.view().asThresholds;
    if (factor <= 0 || factor >= (asThreshold ? 1 : std::numeric_limits<double>::infinity())) {
        m_context.activity.complain((asThreshold ? tr("%1 is no threshold. Type a number between 0 and 1.")
                                                 : tr("%1 is no factor. Type a positive number, such as 0.5 or 12."))
                                        .arg(quoted(value.toString())));
        return false;
    }
    if (asThreshold) {
        const Calibration& calibration = analysis().pipeline().base().columns[classIndex].calibration;
        factor = calibration.factorForCut(calibration.scale() == Scale::Logit ? logitOf(factor) : factor,
                                          analysis().threshold());
    }
    if (const double highest = highestFactorOf(analysis(), classIndex); factor > highest) {
        factor = highest;
        m_context.activity.inform(
            tr("The list holds no scores under its floor, so the factor stops where the threshold meets it."));
    }
    Recipe recipe = m_context.document.recipe();
    recipe.setFactor(className, factor);
    m_context.document.editRecipe(tr("Set %1").arg(menuText(textOf(className, FactorRow::Name))), recipe);
    return true;
}

} // namespace calltune
