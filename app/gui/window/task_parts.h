#pragma once

#include "app/gui/document/document.h"

#include <QPointer>

class QMenu;

namespace calltune {

/// Shows each part of a window only while the project's task has a use for it. The parts know nothing of it.
class TaskParts : public QObject
{
    Q_OBJECT

public:
    enum class Use { Sound, Rows };

    explicit TaskParts(const Document& document);

    /// A hidden action has no key either. A menu goes with all its entries, a dock with its entry, and a panel of a
    /// PanelTabs with its tab and key. A widget on a toolbar must be there already.
    void add(Use use, const QObjectList& parts);
    /// Adds whatever `fill` adds to the menu.
    void addEntries(Use use, QMenu& menu, const std::function<void()>& fill);
    /// A widget that shows `forSound`, or else what `makeForRows` makes when it is first needed.
    QWidget* either(QWidget* forSound, std::function<QWidget*()> makeForRows);

private:
    void follow();
    /// Calls `show` now, and whenever the answer changes.
    void keep(Use use, std::function<void(bool shown)> show);
    void addOne(Use use, QObject* part);

    const Document& m_document;
    Use m_use = Use::Sound;
    QList<std::pair<Use, std::function<void(bool)>>> m_parts;
};

} // namespace calltune
