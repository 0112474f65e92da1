# frozen_string_literal: true

# The definitions of a file, and the statements that could be cut from it.
class Outline
  KINDS = {
    class_node: 'class', module_node: 'class', def_node: 'function', constant_write_node: 'variable'
  }.freeze

  def initialize(source)
    @source = source
    @definitions = []
    @spans = []
    @shape = []
    walk(source.tree, nil, nil)
  end

  def to_h = { definitions: @definitions, spans: @spans, shape: @shape.join(' ') }

  private

  # Gives the offset that it ends at, which for a heredoc is on a later line.
  def walk(node, parent, container)
    @shape << node.type
    container = define(node, container) if KINDS.key?(node.type)
    ends = node.compact_child_nodes.map do |child|
      walk(child, node, container).tap { |last| add_span(child, last) if block?(node, parent) }
    end
    closing = node.closing_loc.end_offset if node.respond_to?(:heredoc?) && node.heredoc?
    [node.end_offset, *closing, *ends].max
  end

  def define(node, container)
    own = node.respond_to?(:constant_path) ? node.constant_path.slice : node.name
    name = [container, @source.text(own).delete_prefix('::').gsub('::', '.')].compact.join('.')
    place = node.location
    @definitions << { name:, kind: KINDS[node.type], line: place.start_line, endLine: place.end_line }
    name
  end

  # What stands before a trailing `if` cannot be cut by itself.
  def block?(node, parent)
    node.is_a?(Prism::StatementsNode) && (parent.is_a?(Prism::ProgramNode) || parent.start_offset < node.start_offset)
  end

  def add_span(node, last)
    @spans << { start: node.start_offset + @source.shift, end: last + @source.shift }
  end
end
