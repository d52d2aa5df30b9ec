#include "fray/content/problems.hpp"

#include <fmt/format.h>

#include "fray/content/limits.hpp"
#include "fray/support/text.hpp"

namespace fray::content {
namespace {

std::string as_lines(const std::vector<Problem>& problems) {
  std::string lines;
  for (const Problem& problem : problems) lines += (lines.empty() ? "" : "\n") + problem.text();
  return lines;
}

}  // namespace

std::string Problem::text() const {
  return fmt::format("{}: {}{}{}", printable(file), printable(location), location.empty() ? "" : ": ", message);
}

InvalidPack::InvalidPack(std::vector<Problem> problems)
    : std::runtime_error(as_lines(problems)), problems_(std::move(problems)) {}

void Problems::add(Problem problem) {
  if (found_.size() == limits::problems) {
    found_.push_back({problem.file, "", fmt::format("stopped after {} errors", limits::problems)});
    throw InvalidPack(found_);
  }
  if (const auto locator = locators_.find(problem.file); locator != locators_.end()) {
    problem.location = locator->second(problem.location);
  }
  found_.push_back(std::move(problem));
}

void Problems::add_once(const std::string& key, const std::function<Problem()>& make) {
  if (keys_.insert(key).second) return add(make());
  ++repeats_;
}

void Problems::throw_if_any() const {
  if (!found_.empty()) throw InvalidPack(found_);
}

}  // namespace fray::content
