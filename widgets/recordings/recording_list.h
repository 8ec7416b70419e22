#pragma once

#include <QTableView>

namespace calltune {

/// A list of recordings, each a name over a line of detail. Only visible rows cost anything.
class RecordingList : public QTableView
{
    Q_OBJECT

public:
    enum Role {
        DetailRole = Qt::UserRole,
        HasAudioRole,
        ShortNameRole ///< Shown where the name does not fit.
    };

    explicit RecordingList(QWidget* parent = nullptr);
};

} // namespace calltune
