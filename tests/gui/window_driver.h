#pragma once

#include "app/gui/dialogs/export_dialog.h"
#include "app/gui/dialogs/import_dialog.h"
#include "app/gui/window/main_window.h"
#include "widgets/common/banner.h"
#include "widgets/factors/factor_view.h"
#include "widgets/factors/metric_tiles.h"

#include <QApplication>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPushButton>
#include <QTest>
#include <QTimer>
#include <QToolButton>

namespace calltune::test {

/// Works a real window as a user would: by drops, mouse, keys and menu actions.
class WindowDriver
{
public:
    WindowDriver()
    {
        window.resize(1366, 768);
        window.show();
        activate();
    }

    MainWindow window;

    Document& document() { return window.context().document; }
    Results& results() { return window.context().results; }
    FactorView& sliders() const { return find<FactorView>(); }
    QList<MetricTile> tiles() const { return find<MetricTiles>().tiles(); }
    const Message& message() const { return find<Banner>().message(); }
    /// Empty if the topic has none.
    Message notice(const QString& topic) const
    {
        const auto* banner = window.findChild<Banner*>(topic);
        return banner != nullptr ? banner->message() : Message();
    }

    /// Presses the button of a notice.
    void takeRemedy(const QString& topic)
    {
        find<Banner>(topic).findChild<QToolButton*>()->click();
        settle();
    }

    template <typename Widget>
    Widget& find(const QString& name = {}) const
    {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        auto* found = window.findChild<Widget*>(name);
        if (found == nullptr)
            qFatal("The window has no %s %s", Widget::staticMetaObject.className(), qPrintable(name));
        return *found;
    }

    void trigger(const QString& action) const { find<QAction>(action).trigger(); }

    void saveAs(const QString& path) { ProjectSaver(window.context()).saveNow(path); }

    void activate()
    {
        window.activateWindow();
        if (!QTest::qWaitForWindowActive(&window))
            qFatal("The window did not become active");
    }

    /// Waits until nothing is left to compute or draw.
    void settle()
    {
        int quietPolls = 0;
        const auto isQuiet = [&] { return (quietPolls = window.context().activity.isIdle() ? quietPolls + 1 : 0) > 2; };
        if (!QTest::qWaitFor(isQuiet, 120'000))
            qFatal("The window did not come to rest");
    }

    /// Drops files, and returns the summary once it has loaded them.
    ImportDialog& drop(const QStringList& paths)
    {
        dropOnly(paths);
        return find<ImportDialog>();
    }

    void dropOnly(const QStringList& paths)
    {
        QMimeData data;
        data.setUrls(urlsOf(paths));
        QDragEnterEvent enter({200, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &enter);
        QDropEvent drop({200, 200}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(&window, &drop);
        settle();
    }

    void open(const QStringList& paths) { accept(drop(paths)); }

    void accept(QDialog& dialog)
    {
        const QPointer<QDialog> open = &dialog;
        dialog.accept();
        if (!QTest::qWaitFor([&] { return open.isNull() || open->isHidden(); }, 120'000))
            qFatal("The dialog did not close");
        activate();
        settle();
    }

    /// Opens the export dialog, and names the file.
    ExportDialog& askToExport(const QString& path) const
    {
        trigger("exportScores");
        auto& dialog = find<ExportDialog>();
        dialog.findChild<QLineEdit*>("path")->setText(path);
        return dialog;
    }

    void exportTo(const QString& path) { accept(askToExport(path)); }

    int rowOf(const QString& species) const
    {
        const QAbstractItemModel& model = *sliders().model();
        return model.match(model.index(0, 0), Qt::DisplayRole, species, 1, Qt::MatchExactly).value(0).row();
    }

    FactorRow slider(int row) const
    {
        return sliders().model()->index(row, 0).data(FactorRow::role).value<FactorRow>();
    }
    QString cell(int row, int column) const { return sliders().model()->index(row, column).data().toString(); }

    void grab(int row) const
    {
        sliders().scrollTo(sliders().model()->index(row, 0));
        QTest::mousePress(sliders().viewport(), Qt::LeftButton, {}, sliders().sliderPoint(row, slider(row).factor));
    }

    void moveTo(int row, double factor) const
    {
        const QPoint point = sliders().sliderPoint(row, factor);
        QMouseEvent move(QEvent::MouseMove, point, sliders().viewport()->mapToGlobal(point), Qt::NoButton,
                         Qt::LeftButton, {});
        QApplication::sendEvent(sliders().viewport(), &move);
    }

    void letGo() const { QTest::mouseRelease(sliders().viewport(), Qt::LeftButton); }

    void drag(int row, double factor)
    {
        grab(row);
        moveTo(row, std::sqrt(factor * slider(row).factor));
        moveTo(row, factor);
        letGo();
        settle();
    }

    /// Calls `answer` with the next dialog that blocks, such as a question or a file chooser.
    template <typename Dialog>
    void onNext(std::function<void(Dialog&)> answer)
    {
        auto* poll = new QTimer(&window);
        QObject::connect(poll, &QTimer::timeout, poll, [poll, answer = std::move(answer)] {
            if (auto* dialog = qobject_cast<Dialog*>(QApplication::activeModalWidget())) {
                poll->stop();
                answer(*dialog);
            }
        });
        poll->start(5);
    }

    void answerNext(QMessageBox::StandardButton answer)
    {
        onNext<QMessageBox>([answer](QMessageBox& box) { box.button(answer)->click(); });
    }

    void chooseFileNext(const QString& path)
    {
        onNext<QFileDialog>([path](QFileDialog& dialog) {
            dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
            static_cast<QDialog&>(dialog).accept();
        });
    }

private:
    static QList<QUrl> urlsOf(const QStringList& paths)
    {
        QList<QUrl> urls;
        for (const QString& path : paths)
            urls << QUrl::fromLocalFile(path);
        return urls;
    }
};

} // namespace calltune::test
