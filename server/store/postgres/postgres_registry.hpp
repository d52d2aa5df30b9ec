#pragma once

#include "fray/store/postgres/database.hpp"
#include "fray/store/registry.hpp"

namespace fray::store::postgres {

// A lease ends by a write to its row, never by the passing of time alone. So of a renewal and a takeover that race, the
// row's lock lets only one succeed.
class PostgresRegistry final : public Registry {
 public:
  explicit PostgresRegistry(Database& database) : database_(database) {}

  NodeId enlist(const std::string& address, Term term) override;
  bool renew(NodeId node, Term term) override;
  void retire(NodeId node) override;
  std::vector<Node> call_roll() override;
  std::vector<Claim> claim(std::span<const std::string> matches, NodeId node) override;
  void release(std::span<const Holding> holdings) override;
  std::vector<std::string> orphans(int most) override;
  std::string agree(const std::string& name, const std::string& stale, const std::string& proposed, Term term) override;

 private:
  Database& database_;
};

}  // namespace fray::store::postgres
