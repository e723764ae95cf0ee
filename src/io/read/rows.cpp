#include "io/read/collector.hpp"
#include "support/text.hpp"

// Reads a row for each piece. A header's own separator parts the rows under it into cells. Other
// rows are parted by `spell`.
namespace insanity::reading {
namespace {

class RowReader {
 public:
  RowReader(std::string_view text, Collector& collector)
      : text_(text), lines_(text), collector_(collector) {}

  void read() {
    first_header_ = first_header(text_, collector_.shape());
    while (const auto line = lines_.next()) {
      line_ = lines_.number();
      if (collector_.header().plain && add_plain(*line)) continue;
      // Later headers are rare, and are worth a closer look only for these.
      const auto has = [&](std::string_view part) { return line->find(part) < line->size(); };
      const bool may_head =
          last_piece_ == 0 || *line == header_text_ || has("eft") || has("EFT") || has("rism:");
      if (may_head && line_ >= first_header_ && add_header(*line)) continue;
      if (collector_.header().delimiter == 0 || !add_record(*line)) add_free(*line);
    }
    if (last_piece_ > 0 && collector_.header().line > last_piece_)
      throw Misfit{line_, "the file ends where a piece should follow; is it cut short?"};
  }

 private:
  bool add_header(std::string_view line) {
    auto header = header_of_line(line, line_, collector_.shape());
    if (!header) return false;
    if (!collector_.header().order.empty() && collector_.header().line > last_piece_)
      throw Misfit{line_, "this header follows another, with no piece between them"};
    header_text_ = line;
    collector_.header(std::move(*header));
    return true;
  }

  /// Takes names as they stand, unless commas part them, as in `r, g, b`.
  bool add_plain(std::string_view line) {
    split(line.substr(0, line.find('#')), " \t", names_);
    if (names_.size() != collector_.shape().face_count()) return false;
    const bool marked = line.ends_with(cube_mark);
    const auto parts = [](auto name) { return name.ends_with(',') || name.ends_with(';'); };
    if (!marked && std::ranges::find_if_not(names_, parts) == names_.end() - 1) return false;
    // A line of face names is a header, unless one is right above it, or they are colors here.
    const auto is_face = [](auto name) { return face_named(name).has_value(); };
    if (!marked && std::ranges::all_of(names_, is_face) && last_piece_ > collector_.header().line &&
        std::ranges::none_of(names_, [&](auto name) { return collector_.has_color(name); }))
      return false;
    collector_.piece(names_, last_piece_ = line_);
    if (marked) collector_.vouched();
    return true;
  }

  /// Tells whether the line starts a record of the table, with more cells than a title has.
  bool add_record(std::string_view record) {
    const Header& header = collector_.header();
    if (record.find(header.delimiter) > record.size() || record.starts_with("# ") ||
        record.starts_with("//") || trimmed(record, " |:-=+,;").empty())
      return false;
    const std::string_view label = header.columns[0] > 0 ? "" : take_label(record);
    // A quoted cell may run over several lines.
    for (auto quotes = std::ranges::count(record, '"'); quotes % 2 != 0;) {
      const auto more = lines_.next();
      if (!more) throw Misfit{line_, "a quote is not closed"};
      quotes += std::ranges::count(*more, '"');
      record = {record.begin(), more->end()};
    }
    if (!split_record(record, header.delimiter, cells_))
      throw Misfit{line_, "a quote is not closed, or is not around a whole cell"};
    names_.assign(cells_.begin(), cells_.end());
    const auto start = Words(names_).first(std::min(names_.size(), header.columns.back() + 1));
    if (std::ranges::count(start, "") == std::ssize(start)) return true;  // An empty row.
    if (names_.size() - std::ranges::count(names_, "") < 3) return false;
    if (names_[0].starts_with('#') && !is_hex_color(names_[0]))
      throw Misfit{line_, "this may be a row or a comment; drop the '#', or add a blank"};
    // A stray cell moves the next along, which shows for sure only if the colors come last.
    const bool closed = header.columns.back() + 1 == header.width;
    while (closed && names_.size() > header.width && names_.back().empty()) names_.pop_back();
    if (names_.size() != header.width && header.width == header.columns.size()) return false;
    collector_.row(names_, last_piece_ = line_, header, label);
    return true;
  }

  void add_free(std::string_view raw) {
    const std::string plain = made_plain(raw);
    const std::string_view line = without_comment(plain, line_);
    if (trimmed(line, " \t,;|-=+:*_`\"").empty()) {
      if (announces_puzzle(plain)) collector_.title(trimmed(plain, " \t#/:,;"));
      if (plain.find('#') > plain.size()) collector_.gap();
      return;
    }
    if (line_ < first_header_) return collector_.aside(line, line_, true);
    std::string_view rest = line;
    const std::string_view label = take_label(rest);
    if (noun_of(label) != Noun::puzzle && add_piece(rest, label)) {
      collector_.not_literal();
      last_piece_ = line_;
    } else {
      collector_.aside(line, line_);
    }
  }

  bool add_piece(std::string_view text, std::string_view label) {
    const Header& header = collector_.header();
    const std::size_t faces = collector_.shape().face_count();
    if (header.width > faces) {
      names_ = parts_of(text);
      if (!label.empty() && header.label_column == 0) names_.insert(names_.begin(), label);
      if (names_.size() >= faces) collector_.row(names_, line_, header, label);
      return names_.size() >= faces;
    }
    Style style{.labeled = !label.empty()};
    const auto spells = [&](std::string_view part) {
      names_.clear();
      style.paired = style.lettered = false;
      return spell(part, faces, names_, style);
    };
    const std::string_view start = trimmed(text, " \t,;|[(");
    const std::string_view number = start.substr(0, start.find_first_of(" \t,;|"));
    if (spells(text)) {
      if (last_piece_ == 0 && header.line == 0 && text.starts_with("0,1,2") && count_up(names_))
        throw Misfit{line_, "this may be a header; if it is a piece, put a header above it"};
      collector_.piece(names_, line_, style, label);
    } else if (label.empty() && ordinal(number) && spells(start.substr(number.size()))) {
      style.numbered = true;
      collector_.piece(names_, line_, style, number);
    } else {
      return false;
    }
    return true;
  }

  std::string_view text_, header_text_ = "\n";
  Lines lines_;
  Collector& collector_;
  std::size_t line_ = 0, first_header_ = 0, last_piece_ = 0;
  std::vector<std::string> cells_;
  Texts names_;
};

}  // namespace

void read_rows(std::string_view text, Collector& collector) {
  RowReader(text, collector).read();
}

}  // namespace insanity::reading
