#pragma once

#include "core/formats/roles.h"

#include <QFlags>

namespace calltune {

/// The length of a window whose id gives only its end.
constexpr double birdClefWindowSeconds = 5;

/// What a file is read for. One file may serve both.
enum class Purpose { Scores, Labels };

/// A description of one kind of table. All of them are read by the same code.
struct Layout {
    enum Trait {
        Wide = 1 << 0,       ///< A column a class. Otherwise each line names its classes.
        Partial = 1 << 1,    ///< What it does not list is unknown.
        Windows = 1 << 2,    ///< Its lines are a model's windows, not calls.
        Selections = 1 << 3, ///< Boxes drawn in an editor, which may have no name.
        ClassInId = 1 << 4   ///< The row id reads <recording>_<class>_<end second>.
    };

    const char* title;
    Purpose purpose;
    /// It has one role of each of these lists,
    std::vector<std::vector<Role>> needs;
    /// and columns of all these plain names.
    std::vector<std::string_view> signature;
    QFlags<Trait> traits;

    bool is(Trait trait) const { return traits.testFlag(trait); }
};

/// The most particular first: a table has the first layout that fits.
std::span<const Layout> layouts();

/// Audacity's label tracks, which have no header to be recognised by.
const Layout& audacityLayout(Purpose purpose);

} // namespace calltune
