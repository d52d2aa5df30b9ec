#pragma once

#include <atomic>

#include "fray/net/metrics.hpp"
#include "fray/store/journal.hpp"

namespace fray::net {

// Measures another journal's commits, and knows whether they are getting through.
class WatchedJournal final : public store::Journal {
 public:
  WatchedJournal(std::unique_ptr<store::Journal> journal, Metrics& metrics)
      : metrics_(metrics), journal_(std::move(journal)) {}

  void commit(store::Entry&& entry, Done done) override;
  void run(Task task) override { journal_->run(std::move(task)); }
  void read(Task task) override { journal_->read(std::move(task)); }
  void maintain(Task task) override { journal_->maintain(std::move(task)); }
  // Finishes what it was given. It takes nothing more.
  void close() { journal_.reset(); }

  bool is_healthy(host::Time now) const;

 private:
  Metrics& metrics_;
  std::atomic<int> waiting_ = 0;
  // When a commit last ended, or began with none waiting.
  std::atomic<host::Time> last_move_;
  std::atomic<bool> last_failed_ = false;
  // Last, since its thread uses the rest.
  std::unique_ptr<store::Journal> journal_;
};

}  // namespace fray::net
