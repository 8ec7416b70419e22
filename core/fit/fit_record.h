#pragma once

#include "core/recipe/recipe.h"

#include <QSet>

#include <optional>

namespace calltune {

struct FitMethod;
struct FitRequest;
struct FitResult;

/// What came of a fit, in the form that undo steps and project files keep. Cheap to copy, and to compare with a copy.
class FitRecord
{
public:
    FitRecord(const FitRequest& request, const FitResult& result);

    const FitMethod& method() const { return *m_method; }
    /// The recipe that the fit left. Its figures hold for no other.
    const Recipe& recipe() const { return m_recipe; }
    /// The classes that it was not to change.
    QSet<QString> locked() const;
    bool isForNewSites() const;

    /// The result without what it lists by recording or by class.
    FitResult figures() const;
    /// What a user reads: all but the folds, of which there may be a great many.
    FitResult report() const;
    /// All of the result but the thresholds' curves.
    FitResult result() const;

    QJsonObject toJson() const;
    /// Nothing if it names no known method. Throws Error for a recipe that is not allowed.
    static std::optional<FitRecord> fromJson(QJsonObject json);

    bool operator==(const FitRecord&) const = default;

private:
    FitRecord(const FitMethod& method, Recipe recipe, QJsonObject report);

    const FitMethod* m_method;
    Recipe m_recipe;
    QJsonObject m_report;
};

} // namespace calltune
