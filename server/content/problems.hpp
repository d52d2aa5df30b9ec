#pragma once

#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace fray::content {

struct Problem {
  std::string file;
  // A JSON pointer or a line and column. Empty when the whole file is at fault.
  std::string location;
  std::string message;

  // `mygame/pack.json: /actors/orc/hp: expected a whole number, found "many"`
  std::string text() const;
};

class InvalidPack : public std::runtime_error {
 public:
  explicit InvalidPack(std::vector<Problem> problems);

  const std::vector<Problem>& problems() const { return problems_; }

 private:
  std::vector<Problem> problems_;
};

// Gathers a pack's faults, so that its author sees them all in one run.
class Problems {
 public:
  using Locator = std::function<std::string(const std::string& pointer)>;

  // Throws InvalidPack once there are more than anyone would read.
  void add(Problem problem);
  // For a file that is not JSON: `locate` turns a pointer into its document into a place that its author can find.
  void locate_in(const std::string& file, Locator locate) { locators_[file] = std::move(locate); }
  // For a fault that every row of a table would repeat. Under one `key`, only the first is made and shown.
  void add_once(const std::string& key, const std::function<Problem()>& make);
  // With the repeats.
  std::size_t count() const { return found_.size() + repeats_; }
  void throw_if_any() const;

 private:
  std::vector<Problem> found_;
  std::map<std::string, Locator> locators_;
  std::set<std::string> keys_;
  std::size_t repeats_ = 0;
};

}  // namespace fray::content
