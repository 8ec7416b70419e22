#include "app/gui/fitting/fit_report_view.h"

#include "core/base/text.h"
#include "core/recipe/task_type.h"
#include "widgets/common/controls.h"
#include "widgets/common/window_terms.h"
#include "widgets/factors/gain_plot.h"
#include "widgets/theme/theme.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

namespace calltune {

FitReportView::FitReportView(Document& document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_title(plainLabel()),
      m_summary(plainLabel()),
      m_plot(new GainPlot),
      m_notes(plainLabel({}, true)),
      m_species(new QTreeWidget)
{
    QFont bold = font();
    bold.setBold(true);
    m_title->setFont(bold);
    m_title->setObjectName("fitTitle");
    m_summary->setObjectName("fitSummary");
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_species->setObjectName("fittedSpecies");
    m_species->setAccessibleName(tr("What the fit found for each species"));
    m_species->setProperty("flat", true);
    m_species->setRootIsDecorated(false);
    m_species->setUniformRowHeights(true);
    m_species->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    connect(m_species, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr)
            m_document.setView(&View::species, item->data(0, Qt::UserRole).toString());
    });

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(8);
    for (QWidget* part : std::initializer_list<QWidget*>{m_title, m_summary, m_plot, m_notes})
        layout->addWidget(part);
    layout->addWidget(m_species, 1);
    layout->addStretch();
}

void FitReportView::setRecord(const std::optional<FitRecord>& record)
{
    const FitResult result = record ? record->report() : FitResult();
    m_title->setText(!record ? tr("No fit yet")
                     : record->recipe() == m_document.recipe()
                         ? record->method().title
                         : tr("%1, before the recipe was changed again").arg(record->method().title));
    m_summary->setText(record
                           ? inWindowTerms(result.summary)
                           : m_document.workspace()->task().worded(tr(
                                 "A fit with labels is tried on recordings that it has not seen, and kept only if it "
                                 "gains there.")));
    m_notes->setText(inWindowTerms(notesOf(result).join('\n')));
    m_notes->setVisible(!m_notes->text().isEmpty());
    showFigures(result);
    showSpecies(result);
}

void FitReportView::setRefusal(const QString& reason)
{
    setRecord({});
    m_title->setText(tr("Nothing was fitted"));
    m_summary->setText(inWindowTerms(reason));
}

void FitReportView::showFigures(const FitResult& result)
{
    QList<GainPlot::Line> lines;
    if (result.fitted)
        lines.append({tr("Same rows"), tr("as it was fitted on"), *result.fitted, true});
    if (result.heldOut)
        lines.append({m_document.workspace()->task().worded(tr("New recordings")),
                      tr("%1 held out in turn").arg(result.heldOut->unitCount), *result.heldOut});
    if (result.newSites)
        lines.append({tr("New sites"), tr("%1 held out in turn").arg(result.newSites->unitCount), *result.newSites});
    if (!lines.isEmpty())
        m_plot->setLines(*result.metric, lines);
    m_plot->setVisible(!lines.isEmpty());
}

QStringList FitReportView::notesOf(const FitResult& result) const
{
    QStringList notes = result.notes;
    // The table has each species' advice.
    for (auto entry = result.thresholds.begin(); entry != result.thresholds.end(); ++entry)
        notes.removeOne(entry.key() + ": " + entry->advice);
    QStringList sites = result.sites.values();
    sites.removeDuplicates();
    sites.sort();
    if (!sites.isEmpty())
        notes << tr("Taken for sites: %1.").arg(someOf(sites, 9));
    else if (result.heldOut && m_document.workspace()->task().isSound())
        notes << tr("No sites are known, so nothing says how it does at a new one.");
    if (!result.classesWithoutPositive.isEmpty())
        notes << tr("%1 no positive label, so the figures say little of them.")
                     .arg(counted(result.classesWithoutPositive.size(),
                                  m_document.workspace()->task().column + QString(" has"),
                                  m_document.workspace()->task().columns + QString(" have")));
    return notes;
}

void FitReportView::showSpecies(const FitResult& result)
{
    m_species->clear();
    const auto setColumns = [this](const QStringList& titles) {
        m_species->setColumnCount(int(titles.size()));
        m_species->setHeaderLabels(titles);
    };
    QList<QTreeWidgetItem*> items;
    const auto add = [&](const QString& name, const QStringList& cells) {
        items << new QTreeWidgetItem(QStringList(m_document.displayName(name)) + cells);
        items.back()->setData(0, Qt::UserRole, name);
    };
    const auto factorOf = [&](const QString& name) { return "×" + shortNumber(result.recipe.factor(name)); };

    if (!result.thresholds.isEmpty()) {
        setColumns({tr("Species"), tr("Right"), tr("Wrong"), tr("Threshold"), tr("95% interval"), tr("Advice")});
        for (auto entry = result.thresholds.begin(); entry != result.thresholds.end(); ++entry) {
            const Interval interval = entry->interval;
            add(entry.key(),
                {QString::number(entry->rightCount), QString::number(entry->wrongCount),
                 metricText(entry->threshold.value_or(std::nan(""))),
                 std::isnan(interval.low) ? "–"
                                          : tr("%1 to %2").arg(metricText(interval.low), metricText(interval.high)),
                 entry->advice});
            items.back()->setToolTip(m_species->columnCount() - 1, plainToolTip(entry->advice));
        }
    } else if (!result.prevalences.isEmpty()) {
        setColumns({tr("Species"), tr("Prevalence"), tr("Factor")});
        for (auto entry = result.prevalences.begin(); entry != result.prevalences.end(); ++entry)
            add(entry.key(), {shortNumber(100 * *entry) + '%', factorOf(entry.key())});
    } else {
        setColumns({tr("Species with no positive"), tr("Factor")});
        for (const QString& name : result.classesWithoutPositive)
            add(name, {factorOf(name)});
    }
    m_species->addTopLevelItems(items);
    m_species->setVisible(!items.isEmpty());
}

} // namespace calltune
