#pragma once

#include <exception>

#include "fray/host/base/loop.hpp"

namespace fray::host {

// How much one match may do before the others on its loop get their turn.
class Slice {
 public:
  explicit Slice(const Loop& loop) : loop_(loop) {}

  // Call after each step.
  bool has_room();

 private:
  const Loop& loop_;
  Time start_ = loop_.now();
  int steps_ = 0;
};

// Calls `step` until it returns false or throws, a slice at a time, and then `done` with null or what it threw.
void run_in_slices(Loop& loop, std::function<bool()> step, std::function<void(std::exception_ptr failure)> done);

}  // namespace fray::host
