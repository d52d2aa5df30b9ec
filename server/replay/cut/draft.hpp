#pragma once

#include <set>

#include "fray/replay/cut/stretch.hpp"

namespace fray::replay {

// A test on its way to being short. Whatever it leaves out, it first plays the test without.
class Draft {
 public:
  // The pack is the timeline's, as `fray test` reads it.
  Draft(const Cursor& start, std::vector<CutStep> steps, std::shared_ptr<const content::Pack> pack);

  // Whether the test goes as the recording did. It takes the match's setup or the seed's floors only if it needs them.
  bool make_faithful();
  // These two are for one that is faithful.
  void leave_out_entities();
  void leave_out_fields();

  // It expects nothing of the steps up to `at`.
  void write(nlohmann::ordered_json& test, std::int64_t at) const;
  std::size_t entities_left_out() const { return left_out_.size(); }

 private:
  nlohmann::ordered_json position() const;
  nlohmann::ordered_json deed(const CutStep& step) const;
  bool is_faithful();
  void leave_out_among(std::span<const engine::EntityId> ids);
  bool try_without(const std::string& field);

  engine::World world_;
  std::vector<CutStep> steps_;
  Origin origin_;
  std::string changes_;
  std::set<engine::EntityId> left_out_;
  // Wherever they stand in the position or in an action.
  std::set<std::string> fields_left_out_;
  int trials_ = 0;
};

}  // namespace fray::replay
