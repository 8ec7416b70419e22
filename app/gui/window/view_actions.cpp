#include "app/gui/window/view_actions.h"

#include "core/recipe/blend.h"
#include "widgets/common/controls.h"
#include "widgets/theme/theme.h"

#include <QMenu>
#include <QSettings>
#include <QToolButton>

namespace calltune {
namespace {

constexpr auto themeKey = "theme";

Theme::Choice chosenTheme()
{
    return Theme::Choice(std::clamp(QSettings().value(themeKey).toInt(), 0, int(Theme::Choice::Dark)));
}

QString setTitle(Set set)
{
    return set == Set::Tuning ? ViewActions::tr("Tuning set") : ViewActions::tr("Target set");
}

} // namespace

void restoreTheme()
{
    Theme::apply(chosenTheme());
}

ViewActions::ViewActions(Context& context, QWidget* window)
    : QObject(window),
      m_document(context.document),
      m_sets(new QMenu(tr("&Set"), window)),
      m_runs(new QMenu(tr("R&un"), window)),
      m_names(new QMenu(tr("Species Na&mes"), window))
{
    fillOnOpening(m_sets, [this] {
        for (const Set set : {Set::Tuning, Set::Target})
            addChoice(m_sets, setTitle(set), m_document.view().set == set, [=, this] {
                m_document.setView(&View::set, set);
            })->setEnabled(!m_document.workspace()->runs(set).empty());
    });
    fillOnOpening(m_runs, [this] {
        const auto add = [this](std::optional<int> run) {
            return addChoice(m_runs, runTitle(run), m_document.view().run == run,
                             [=, this] { m_document.setView(&View::run, run); });
        };
        QAction* blend = add({});
        if (const QString problem =
                runs().size() > 1 ? blendProblem(m_document.workspace()->tables(m_document.view().set)) : QString();
            !problem.isEmpty()) {
            blend->setEnabled(false);
            blend->setToolTip(plainToolTip(problem));
        }
        for (int run = 0; run < std::ssize(runs()) && runs().size() > 1; ++run)
            add(run);
    });
}

const std::vector<Run>& ViewActions::runs() const
{
    return m_document.workspace()->runs(m_document.view().set);
}

QString ViewActions::runTitle(std::optional<int> run) const
{
    if (runs().empty())
        return tr("No scores");
    if (runs().size() == 1 || (run && *run < std::ssize(runs())))
        return runs()[runs().size() == 1 ? 0 : *run].name;
    return tr("Blend of %1 runs").arg(runs().size());
}

void ViewActions::switchSet()
{
    if (const Set other = m_document.view().set == Set::Tuning ? Set::Target : Set::Tuning;
        !m_document.workspace()->runs(other).empty())
        m_document.setView(&View::set, other);
}

void ViewActions::nextRun()
{
    if (runs().size() < 2)
        return;
    const int next = m_document.view().run.value_or(-1) + 1;
    const bool blends = blendProblem(m_document.workspace()->tables(m_document.view().set)).isEmpty();
    m_document.setView(&View::run, next < std::ssize(runs()) ? std::optional(next)
                                   : blends                  ? std::nullopt
                                                             : std::optional(0));
}

void ViewActions::fillMenu(QMenu& menu)
{
    menu.addAction(makeAction(this, "switchSet", tr("Switch &Tuning and Target Set"), tr("One recipe drives both"),
                              tr("Ctrl+Shift+T"), [this] { switchSet(); }));
    menu.addAction(makeAction(this, "nextRun", tr("Next Run"), tr("Goes through the runs and their blend"),
                              tr("Ctrl+U"), [this] { nextRun(); }));
    menu.addMenu(m_runs);

    menu.addMenu(m_names);
    fillOnOpening(m_names, [this] {
        using enum NameStyle;
        for (const auto& [style, title] : {std::pair(Common, tr("Common")),
                                           {Scientific, tr("Scientific")},
                                           {Code, tr("Codes")},
                                           {AsGiven, tr("As in the scores")}})
            addChoice(m_names, title, m_document.view().names == style,
                      [this, style = style] { m_document.setView(&View::names, style); });
    });
    QMenu* themes = menu.addMenu(tr("Th&eme"));
    fillOnOpening(themes, [themes] {
        using enum Theme::Choice;
        for (const auto& [choice, title] :
             {std::pair(System, tr("As the system")), {Light, tr("Light")}, {Dark, tr("Dark")}}) {
            addChoice(themes, title, chosenTheme() == choice, [choice = choice] {
                QSettings().setValue(themeKey, int(choice));
                restoreTheme();
            });
        }
    });
}

QObjectList ViewActions::soundParts() const
{
    return {m_names};
}

QList<QWidget*> ViewActions::makeToolButtons()
{
    QToolButton* set = menuButton(m_sets, tr("Set"),
                                  tr("The tuning set has the labels, and the target set is the one to export. One "
                                     "recipe drives both. (Ctrl+Shift+T)"));
    QToolButton* run = menuButton(m_runs, tr("Run"), tr("One model's scores, or the blend of all (Ctrl+U)"));
    const auto showTitles = [=, this] {
        setMenuButtonText(set, setTitle(m_document.view().set));
        setMenuButtonText(run, runTitle(m_document.view().run));
    };
    connect(&m_document, &Document::workspaceChanged, set, showTitles);
    connect(&m_document, &Document::viewChanged, set, showTitles);
    showTitles();
    return {set, run};
}

} // namespace calltune
