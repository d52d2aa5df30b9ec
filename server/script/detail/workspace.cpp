#include "fray/script/detail/workspace.hpp"

#include <algorithm>
#include <list>

#include "fray/script/detail/limits.hpp"

namespace fray::script {

Workspace::Loan Workspace::borrow() {
  thread_local std::list<Workspace> of_thread;
  const auto idle = std::ranges::find(of_thread, false, &Workspace::is_lent_);
  Workspace& workspace = idle != of_thread.end() ? *idle : of_thread.emplace_back();
  workspace.is_lent_ = true;
  return Loan(&workspace);
}

void Workspace::Return::operator()(Workspace* workspace) const {
  workspace->arena_.clear();
  workspace->is_lent_ = false;
}

const Prepared* Workspace::find(const Prepared::Key& key) {
  const auto found = kept_.find(key);
  if (found == kept_.end()) return nullptr;
  found->second.last_use = ++uses_;
  return &found->second.prepared;
}

const Prepared& Workspace::keep(const Prepared::Key& key, Prepared prepared) {
  const std::size_t bytes = sizeof(Kept) + prepared.image.size() + prepared.guard.bytes();
  while (!kept_.empty() && kept_bytes_ + bytes > limits::prepared_bytes) {
    const auto oldest = std::ranges::min_element(kept_, {}, [](const auto& entry) { return entry.second.last_use; });
    kept_bytes_ -= oldest->second.bytes;
    kept_.erase(oldest);
  }
  kept_bytes_ += bytes;
  return kept_.emplace(key, Kept{std::move(prepared), bytes, ++uses_}).first->second.prepared;
}

}  // namespace fray::script
