#include "core/formats/class_columns.h"

#include "core/formats/values.h"

#include <unordered_map>
#include <unordered_set>

namespace calltune {

ClassColumn splitMarkedName(const std::string& name)
{
    static const std::unordered_set<std::string> truthWords{"true", "truth", "target", "label",
                                                            "gt",   "y",     "ytrue",  "actual"};
    static const std::unordered_set<std::string> scoreWords{"pred",  "preds", "prediction",  "predicted",
                                                            "prob",  "proba", "probability", "score",
                                                            "logit", "p",     "ypred",       "oof"};
    const auto roleOf = [](const std::string& word) {
        const std::string plain = plainName(word);
        return truthWords.contains(plain)   ? Role::ClassTruth
               : scoreWords.contains(plain) ? Role::ClassScore
                                            : Role::Other;
    };
    constexpr const char* joints = "_ .:-";
    const std::size_t first = name.find_first_of(joints);
    if (first == std::string::npos)
        return {Role::Other, name};
    for (const std::size_t end : {name.find_first_of(joints, first + 1), first}) {
        const std::size_t rest = name.find_first_not_of(joints, end);
        if (const Role role = roleOf(name.substr(0, end)); role != Role::Other && rest != std::string::npos)
            return {role, name.substr(rest)};
    }
    const std::size_t last = name.find_last_of(joints);
    const std::size_t restEnd = name.find_last_not_of(joints, last);
    if (const Role role = roleOf(name.substr(last)); role != Role::Other && restEnd != std::string::npos)
        return {role, name.substr(0, restEnd + 1)};
    return {Role::Other, name};
}

std::vector<ClassColumn> pairClassColumns(const std::vector<std::string>& names)
{
    const auto keyOf = [](const ClassColumn& column) { return plainName(column.className); };
    std::vector<ClassColumn> columns;
    std::unordered_map<std::string, std::vector<Role>> rolesByClass;
    for (const std::string& name : names) {
        const ClassColumn& column = columns.emplace_back(splitMarkedName(name));
        rolesByClass[keyOf(column)].push_back(column.role);
    }
    const auto isPair = [](const std::vector<Role>& roles) { return roles.size() == 2 && roles[0] != roles[1]; };
    if (std::ranges::none_of(rolesByClass, [&](const auto& entry) { return isPair(entry.second); }))
        return {};
    for (ClassColumn& column : columns) {
        if (const std::vector<Role>& roles = rolesByClass[keyOf(column)]; column.role == Role::Other && isPair(roles))
            column.role = std::ranges::count(roles, Role::ClassScore) > 0 ? Role::ClassTruth : Role::ClassScore;
    }
    return columns;
}

} // namespace calltune
