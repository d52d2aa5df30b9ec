#pragma once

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
  // Throws InvalidPack once there are more than anyone would read.
  void add(Problem problem);
  std::size_t count() const { return found_.size(); }
  void throw_if_any() const;

 private:
  std::vector<Problem> found_;
};

}  // namespace fray::content
