#pragma once

#include <list>

#include "fray/host/match/peer.hpp"

namespace fray::net {

// The lines that wait to be written to one connection. Small ones are joined, so that they leave in one write. Large
// ones are not copied, since a thousand spectators may all be sent them. An empty outbox holds no memory.
class Outbox {
 public:
  void add(std::string_view lines);
  void adopt(std::string lines);
  void add(const host::SharedLines& lines);

  bool empty() const { return bytes() == 0; }
  std::size_t bytes() const { return waiting_bytes() + unwritten_.size(); }
  // Behind those that `next` has given.
  std::size_t waiting_bytes() const { return queued_bytes_ + joined_.size(); }

  // What to write next. It stays valid and the same, whatever is added, until `remove`.
  std::string_view next();
  void remove(std::size_t written);
  // Some of what `next` gave is left.
  bool has_unfinished() const { return !unwritten_.empty(); }

 private:
  void queue(host::SharedLines lines);

  // In the order of writing. `unwritten_` is the end of one of the two before it.
  std::string own_;
  host::SharedLines shared_;
  std::string_view unwritten_;
  std::list<host::SharedLines> queued_;
  std::string joined_;
  std::size_t queued_bytes_ = 0;
};

}  // namespace fray::net
