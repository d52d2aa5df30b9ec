#pragma once

#include "fray/content/row_document.hpp"

namespace fray::simulate {

// A pack's files as one document, and the file that each definition is in. It skips what is broken, since loading the
// pack reports that.
class PackIndex {
 public:
  struct Home {
    std::string file;
    // These are for a row of a CSV file.
    const content::Sheet* sheet = nullptr;
    const content::CsvRow* row = nullptr;
    const std::vector<content::RowField>* fields = nullptr;
  };

  // The files must outlive it.
  explicit PackIndex(const content::Files& files);
  PackIndex(const PackIndex&) = delete;
  PackIndex& operator=(const PackIndex&) = delete;
  ~PackIndex() = default;

  // Without the cells of look-up tables.
  const nlohmann::json& merged() const { return merged_; }
  // pack.json, for what no file defines.
  Home home_of(const std::string& section, const std::string& name) const;
  // Null unless the pack has a look-up table of that name.
  const content::Sheet* table(const std::string& name) const;
  // As the pack holds it, whatever its line ends.
  const std::string& text_of(const std::string& file) const { return sources_.used().at(file); }
  bool has_read(const std::string& file) const { return sources_.used().contains(file); }
  const content::DefinedNames& names() const { return names_; }

 private:
  void add_file(const content::Node& file);
  void list_sheets(const content::Node& file);
  void add_rows(const std::string& section, const content::Sheet& sheet);
  void open_tables();

  content::Sources sources_;
  content::Sheets sheets_{sources_};
  nlohmann::json merged_ = nlohmann::json::object();
  content::DefinedNames names_;
  std::vector<std::pair<std::string, const content::Sheet*>> listed_;
  std::map<const content::Sheet*, std::vector<content::RowField>> fields_;
  std::map<std::pair<std::string, std::string>, Home> homes_;
  std::map<std::string, const content::Sheet*> tables_;
};

}  // namespace fray::simulate
