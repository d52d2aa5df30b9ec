#pragma once

#include "fray/content/row_fields.hpp"

namespace fray::content {

// Turns the CSV files that a pack lists under "rows" into documents such as it could include, so that the same readers
// check both. It must outlive their nodes.
class Rows {
 public:
  using Declare = std::function<void(Fields&)>;

  Rows(Sources& sources, Sheets& sheets) : sources_(sources), sheets_(sheets) {}

  // For pack.json and each included file.
  void note(Fields& file);
  // Calls `declare` with each document. False if some definitions are missing, which has been reported.
  bool declare_all(const Declare& declare);

 private:
  struct Listed {
    std::string section;
    Node name;
    std::shared_ptr<const Sheet> sheet;
  };

  void open(const std::string& section, const Node& names);
  void learn_names();
  Node document_of(const Listed& listed);

  Sources& sources_;
  Sheets& sheets_;
  std::vector<Node> files_;
  std::vector<Listed> listed_;
  DefinedNames names_;
  std::vector<std::shared_ptr<const nlohmann::json>> documents_;
  bool is_whole_ = true;
};

}  // namespace fray::content
