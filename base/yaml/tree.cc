#include "base/yaml/tree.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <bit>
#include <sstream>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/ascii.h"
#include "absl/strings/match.h"
#include "absl/strings/str_cat.h"
#include "base/errors.h"
#include "base/files.h"
#include "base/format.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "base/unicode.h"
#include "base/yaml/slips.h"

namespace slicesim {
namespace {

YamlRefusal TooDeep(int line) {
  return {line, absl::StrCat("the nesting is past the limit of ", kMaxYamlDepth, " levels"),
          "check for brackets that are never closed"};
}

YamlRefusal TooManyValues(int line, bool has_aliases) {
  return {line,
          absl::StrCat(has_aliases ? "with its aliases expanded, " : "",
                       "the file is past the limit of ", Count(kMaxYamlValues, "value")),
          has_aliases ? "use fewer aliases or shorter lists" : "use shorter lists"};
}

// yaml-cpp 0.7 turns the escapes \_ and \N into the last byte alone of U+00A0 and U+0085.
std::string WithEscapesInUtf8(const std::string& value) {
  std::string text;
  int owed = 0;  // The bytes that the current character still lacks.
  for (const char byte : value) {
    if (owed <= 0 && (byte == '\xa0' || byte == '\x85')) text += '\xc2';
    owed = std::max(owed, std::countl_one(static_cast<unsigned char>(byte))) - 1;
    text += byte;
  }
  return text;
}

// Builds the tree from yaml-cpp's events. Its own loader accepts duplicate keys and cyclic aliases.
// A YamlRefusal is thrown through yaml-cpp, which has no other way to stop.
class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(absl::string_view origin, YamlSource source)
      : origin_(std::make_shared<const std::string>(origin)), source_(source) {
    root_.origin = origin_;
  }

  YamlNode TakeRoot() { return std::move(root_); }
  std::string Place(int line) const { return Make(YamlNode::Kind::kNull, line).Place(); }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override {}
  void OnDocumentEnd() override {}
  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    Open(YamlNode::Kind::kNull, mark, anchor);
    Close();
  }
  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& scanned) override {
    const bool is_unquoted = tag == "?";
    const std::string value = is_unquoted ? scanned : WithEscapesInUtf8(scanned);
    if (absl::StrContains(WellFormedUtf8(value), kReplacementCharacter)) {
      throw YamlRefusal{mark.line + 1, "this value is not valid UTF-8", "save the file as UTF-8"};
    }
    if (is_unquoted && HasNoBreakSpaceAsSyntax(value, NextIsKey()))
      throw NoBreakSpace(mark.line + 1);
    Open(YamlNode::Kind::kScalar, mark, anchor);
    open_.back().node.text = value;
    Charge(Weight(open_.back().node) - 1, mark.line + 1);
    Close();
  }
  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) {
      throw YamlRefusal{mark.line + 1, "this alias is inside the value that it refers to",
                        "remove the alias"};
    }
    Charge(Weight(found->second), mark.line + 1);
    if (open_.size() + Depth(found->second) > kMaxYamlDepth) throw TooDeep(mark.line + 1);
    Attach(found->second);
  }
  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    Open(YamlNode::Kind::kList, mark, anchor);
  }
  void OnSequenceEnd() override { Close(); }
  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    Open(YamlNode::Kind::kMapping, mark, anchor);
  }
  void OnMapEnd() override {
    open_.back().node.children = PairUp(std::move(open_.back().node.children));
    Close();
  }

 private:
  struct OpenNode {
    YamlNode node;
    YAML::anchor_t anchor;
  };

  // How many values a node counts for against kMaxYamlValues. Long text counts as several, so that
  // the limit also bounds memory.
  static int64_t Weight(const YamlNode& node) {
    int64_t weight = 1 + (node.text.size() + node.key.size()) / 64;
    for (const YamlNode& child : node.children) weight += Weight(child);
    return weight;
  }

  static int Depth(const YamlNode& node) {
    int depth = 0;
    for (const YamlNode& child : node.children) depth = std::max(depth, Depth(child));
    return depth + 1;
  }

  // Turns the sequence key, value, key, value, ... into the children of a mapping. A key that `<<`
  // merges in gives way to one that is written out.
  static std::vector<YamlNode> PairUp(std::vector<YamlNode> flat) {
    std::vector<YamlNode> children;
    std::vector<YamlNode> merged;
    absl::flat_hash_set<std::string> seen;
    for (size_t i = 0; i + 1 < flat.size(); i += 2) {
      const YamlNode& key = flat[i];
      YamlNode& value = flat[i + 1];
      if (key.kind != YamlNode::Kind::kScalar) {
        throw YamlRefusal{key.line, "a key must be a word", "check for a stray comma or bracket"};
      }
      if (!seen.insert(key.text).second) {
        throw YamlRefusal{key.line, absl::StrCat("the key ", Quoted(key.text), " is given twice"),
                          "keep one of them"};
      }
      value.key = key.text;
      value.line = key.line;
      (key.text == "<<" ? merged : children).push_back(std::move(value));
    }
    if (!merged.empty() && merged[0].kind == YamlNode::Kind::kList) {
      merged = std::vector(std::move(merged[0].children));
    }
    for (YamlNode& mapping : merged) {
      if (mapping.kind != YamlNode::Kind::kMapping) {
        throw YamlRefusal{mapping.line, "<< merges only mappings", "give it an alias of a mapping"};
      }
      for (YamlNode& child : mapping.children) {
        if (seen.insert(child.key).second) children.push_back(std::move(child));
      }
    }
    return children;
  }

  bool NextIsKey() const {
    return !open_.empty() && open_.back().node.kind == YamlNode::Kind::kMapping &&
           open_.back().node.children.size() % 2 == 0;
  }

  YamlNode Make(YamlNode::Kind kind, int line) const {
    return {.kind = kind, .origin = origin_, .line = source_ == YamlSource::kFile ? line : 0};
  }

  void Charge(int64_t values, int line) {
    values_ += values;
    if (values_ > kMaxYamlValues) throw TooManyValues(line, !anchors_.empty());
  }

  void Open(YamlNode::Kind kind, const YAML::Mark& mark, YAML::anchor_t anchor) {
    if (open_.size() >= kMaxYamlDepth) throw TooDeep(mark.line + 1);
    Charge(1, mark.line + 1);
    open_.push_back({Make(kind, mark.line + 1), anchor});
  }

  void Close() {
    OpenNode closed = std::move(open_.back());
    open_.pop_back();
    if (closed.anchor != YAML::NullAnchor) {
      Charge(Weight(closed.node), closed.node.line);
      anchors_[closed.anchor] = closed.node;
    }
    Attach(std::move(closed.node));
  }

  void Attach(YamlNode node) {
    if (!open_.empty()) {
      open_.back().node.children.push_back(std::move(node));
    } else if (root_.kind == YamlNode::Kind::kNull) {
      root_ = std::move(node);
    } else if (node.kind != YamlNode::Kind::kNull) {
      throw YamlRefusal{node.line, "a second YAML document starts here",
                        "keep one document per file, and check the indentation"};
    }
  }

  std::shared_ptr<const std::string> origin_;
  YamlSource source_;
  YamlNode root_;
  std::vector<OpenNode> open_;
  absl::flat_hash_map<YAML::anchor_t, YamlNode> anchors_;
  int64_t values_ = 0;
};

void ReadDocuments(const std::string& text, TreeBuilder& builder) {
  // On a stray comma yaml-cpp reports empty documents without end.
  constexpr int kMostEmptyDocuments = 8;
  // It also holds all that is in brackets, at 250 bytes a token, before it reports any of it.
  const auto starts_value = [](char mark) { return mark == ',' || mark == '[' || mark == '{'; };
  if (std::ranges::count_if(text, starts_value) > kMaxYamlValues)
    throw TooManyValues(0, /*has_aliases=*/false);
  // It lets the end of the text close an open quote, unless something follows the last line break.
  const bool ends_blank = !text.empty() && absl::ascii_isspace(text.back());
  std::istringstream stream(ends_blank ? text + "\n#" : text);
  YAML::Parser parser(stream);
  for (int documents = 0; parser.HandleNextDocument(builder); ++documents) {
    if (documents > kMostEmptyDocuments) {
      throw YamlRefusal{0, "this is not valid YAML", "check for a comma outside brackets"};
    }
  }
}

YamlRefusal SyntaxError(absl::string_view text, const YAML::Exception& error) {
  if (error.msg == YAML::ErrorMsg::EOF_IN_SCALAR) return UnclosedQuote(text);
  const int lines =
      1 + static_cast<int>(std::ranges::count(absl::StripTrailingAsciiWhitespace(text), '\n'));
  const int line = std::min(error.mark.line + 1, lines);
  return SlipBehindError(text, line)
      .value_or(YamlRefusal{line, absl::StrCat("this is not valid YAML: ", Quoted(error.msg)),
                            "check the brackets, quotes and indentation here and above; indent "
                            "with spaces, not tabs"});
}

void Emit(const YamlNode& node, bool flow, YAML::Emitter& out) {
  const auto is_scalar = [](const YamlNode& child) {
    return child.kind == YamlNode::Kind::kScalar;
  };
  switch (node.kind) {
    case YamlNode::Kind::kNull:
      out << YAML::Null;
      break;
    case YamlNode::Kind::kScalar:
      out << node.text;
      break;
    case YamlNode::Kind::kList:
      if (flow || std::ranges::all_of(node.children, is_scalar)) out << YAML::Flow;
      out << YAML::BeginSeq;
      for (const YamlNode& child : node.children) Emit(child, flow, out);
      out << YAML::EndSeq;
      break;
    case YamlNode::Kind::kMapping:
      if (flow || node.children.empty()) out << YAML::Flow;
      out << YAML::BeginMap;
      for (const YamlNode& child : node.children) {
        out << YAML::Key << child.key << YAML::Value;
        Emit(child, flow, out);
      }
      out << YAML::EndMap;
  }
}

std::string Emitted(const YamlNode& node, bool flow) {
  YAML::Emitter out;
  Emit(node, flow, out);
  return out.c_str();
}

}  // namespace

const YamlNode* YamlNode::Find(absl::string_view name) const {
  if (kind != Kind::kMapping) return nullptr;
  const auto found = std::ranges::find(children, name, &YamlNode::key);
  return found == children.end() ? nullptr : &*found;
}

std::string YamlNode::Place() const {
  const std::string name = origin ? *origin : "scenario";
  return line > 0 ? absl::StrCat(name, ":", line) : name;
}

absl::StatusOr<YamlNode> ParseYaml(const std::string& text, absl::string_view origin,
                                   YamlSource source) {
  TreeBuilder builder(origin, source);
  YamlRefusal refusal{};
  try {
    ReadDocuments(text, builder);
    return builder.TakeRoot();
  } catch (const YamlRefusal& thrown) {
    refusal = thrown;
  } catch (const YAML::Exception& thrown) {
    if (absl::StartsWith(thrown.msg, YAML::ErrorMsg::INVALID_UNICODE)) {
      const std::string joined = WithSurrogatesJoined(text);
      if (joined != text) return ParseYaml(joined, origin, source);
    }
    refusal = SyntaxError(text, thrown);
  }
  return AtPlace(builder.Place(refusal.line), BadInput(refusal.cause, refusal.fix));
}

absl::StatusOr<YamlNode> ReadYamlFile(const std::string& path) {
  ASSIGN_OR_RETURN(const std::string text, ReadTextFile(path, kMaxYamlBytes));
  return ParseYaml(text, path == "-" ? "<stdin>" : path);
}

std::string ToFlowYaml(const YamlNode& node) { return Emitted(node, /*flow=*/true); }

std::string ToBlockYaml(const YamlNode& node) { return Emitted(node, /*flow=*/false) + "\n"; }

}  // namespace slicesim
