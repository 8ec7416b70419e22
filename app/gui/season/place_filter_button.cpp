#include "app/gui/season/place_filter_button.h"

#include "app/gui/season/place_filter_form.h"
#include "widgets/common/controls.h"
#include "widgets/common/panel_tabs.h"

#include <QAction>

namespace calltune {

PlaceFilterButton::PlaceFilterButton(Context& context, QWidget* parent)
    : QToolButton(parent),
      m_context(context),
      m_open(makeAction(this, "filterRecordings", tr("Filter by &Site and Date…"),
                        tr("Narrows the list and the Season tab, or keeps only some recordings"), tr("Ctrl+Shift+W"),
                        [this] {
                            if (m_context.document.isEmpty())
                                return;
                            if (m_form == nullptr)
                                m_form = new PlaceFilterForm(m_context, this);
                            PanelTabs::bringUp(this);
                            m_form->popUpUnder(*this);
                        }))
{
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setCheckable(true);
    setAccessibleName(tr("Sites and days"));
    connect(this, &QToolButton::clicked, this, [this] {
        showTitle();
        m_open->trigger();
    });
    connect(&context.document, &Document::workspaceChanged, this, &PlaceFilterButton::showTitle);
    connect(&context.document, &Document::viewChanged, this, [this](const View& before) {
        if (before.filter != m_context.document.view().filter)
            showTitle();
    });
}

void PlaceFilterButton::resizeEvent(QResizeEvent* /*event*/)
{
    showTitle();
}

void PlaceFilterButton::showTitle()
{
    const QString shown = m_context.document.view().filter.description();
    const QString kept = m_context.document.project().inputs.keep.description();
    const QString title = !shown.isEmpty()  ? shown
                          : !kept.isEmpty() ? tr("Only %1").arg(kept)
                                            : tr("All sites and days");
    setMenuButtonText(this, fontMetrics().elidedText(title, Qt::ElideRight, width() - 3 * fontMetrics().height()));
    setChecked(!shown.isEmpty() || !kept.isEmpty());
    describe(this, tr("Sites and days"), tr("%1\nFilters by site and date (Ctrl+Shift+W)").arg(title));
}

} // namespace calltune
