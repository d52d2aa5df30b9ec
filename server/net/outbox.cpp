#include "fray/net/outbox.hpp"

#include <utility>

namespace fray::net {
namespace {

constexpr std::size_t largest_copy_bytes = std::size_t{8} << 10;

}  // namespace

void Outbox::add(std::string_view lines) { joined_ += lines; }

void Outbox::adopt(std::string lines) {
  if (lines.size() > largest_copy_bytes) return add(std::make_shared<const std::string>(std::move(lines)));
  if (!joined_.empty()) return add(lines);
  joined_ = std::move(lines);
}

void Outbox::add(const host::SharedLines& lines) {
  if (lines->size() <= largest_copy_bytes) return add(*lines);
  if (!joined_.empty()) queue(std::make_shared<const std::string>(std::exchange(joined_, {})));
  queue(lines);
}

std::string_view Outbox::next() {
  if (has_unfinished()) return unwritten_;
  if (queued_.empty()) {
    own_ = std::exchange(joined_, {});
    return unwritten_ = own_;
  }
  shared_ = std::move(queued_.front());
  queued_.pop_front();
  queued_bytes_ -= shared_->size();
  return unwritten_ = *shared_;
}

void Outbox::remove(std::size_t written) {
  unwritten_.remove_prefix(written);
  if (has_unfinished()) return;
  shared_.reset();
  std::string().swap(own_);
}

void Outbox::queue(host::SharedLines lines) {
  queued_bytes_ += lines->size();
  queued_.push_back(std::move(lines));
}

}  // namespace fray::net
