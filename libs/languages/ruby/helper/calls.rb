# frozen_string_literal: true

# The part of `Reader` that knows the calls which load a file, or change where constants are found.
module Calls
  KNOWN = {
    require: :read_load, require_relative: :read_load, load: :read_load, autoload: :read_autoload,
    include: :read_mixin, prepend: :read_mixin, extend: :read_mixin, const_set: :read_const_set,
    send: :read_send, __send__: :read_send, 'require_paths=': :read_require_paths
  }.freeze
  PATH_EDITS = { unshift: true, prepend: true, push: false, append: false, '<<': false }.freeze

  def visit_call_node(node)
    message(node, node.attribute_write? ? 'write' : 'call')
    reader = path_edit?(node) ? :read_path_edit : KNOWN[node.name]
    return visit_child_nodes(node) unless reader && node.arguments

    arguments = node.arguments.arguments
    receiver = receiver_of(node.receiver)
    indexes = arguments.map { |one| constant(one, reader == :read_mixin ? 'inherit' : 'read') }
    visit(node.block)
    send(reader, node, receiver, arguments, indexes)
  end

  private

  def receiver_of(node) = node.nil? || node.is_a?(Prism::SelfNode) ? own_self : constant(node, 'read')

  def path_edit?(node)
    node.receiver.is_a?(Prism::GlobalVariableReadNode) && PATH_EDITS.key?(node.name) &&
      %i[$LOAD_PATH $: $-I].include?(node.receiver.name)
  end

  def literal(node)
    @source.text(node.unescaped) if node.is_a?(Prism::SymbolNode) || node.is_a?(Prism::StringNode)
  end

  def add_load(node, argument)
    path = @paths.value(argument)
    path &&= @paths.shown(path, relative: node.name == :require_relative)
    @facts[:loads] << { verb: node.name, path:, line: @source.line(node.start_offset), container: @container }
  end

  # Other objects have methods of these names, and so may the object that a bare `load` goes to.
  def read_load(node, _receiver, arguments, _indexes)
    owner = node.receiver
    return unless owner.nil? || (constant?(owner) && owner.name == :Kernel)
    return if node.name == :load ? !@paths.value(arguments.first)&.match?(/\.(rb|rake|ru)\z/) : !arguments.one?

    add_load(node, arguments.first)
  end

  def read_autoload(node, receiver, arguments, _indexes)
    return unless arguments.size == 2

    add_load(node, arguments.last)
    return unless (name = literal(arguments.first))

    @facts[:declarations] << { kind: 'autoload', name:, scope: @scope, owner: receiver }
    place = arguments.first.is_a?(Prism::SymbolNode) ? arguments.first.value_loc : arguments.first.content_loc
    later { mention(name, place.start_offset, 'import', receiver, false) }
  end

  def read_mixin(node, receiver, arguments, indexes, verb = node.name)
    # A matcher of a test and the method of a string have these names too.
    return if receiver == 'computed' && arguments.none? { |one| constant?(one) }

    indexes.zip(arguments).reverse_each do |index, argument|
      @facts[:mixins] << [verb, @scope, receiver, argument.is_a?(Prism::SelfNode) ? own_self : index]
    end
  end

  def read_send(node, receiver, arguments, indexes)
    verb = literal(arguments.first)&.to_sym
    read_mixin(node, receiver, arguments.drop(1), indexes.drop(1), verb) if KNOWN[verb] == :read_mixin
    read_const_set(node, receiver, arguments.drop(1), nil) if verb == :const_set
  end

  def read_const_set(node, receiver, arguments, _indexes)
    owner = node.receiver.nil? && @scope ? 'self' : receiver
    @facts[:setters] << [literal(arguments.first), @scope, owner]
  end

  def read_path_edit(node, _receiver, arguments, _indexes)
    folders = arguments.filter_map { |one| @paths.value(one) }.map { |path| @paths.shown(path) }
    @facts[:pathEdits] << { folders:, isFirst: PATH_EDITS[node.name], line: @source.line(node.start_offset) }
  end

  def read_require_paths(_node, _receiver, arguments, _indexes)
    list = arguments.first
    @facts[:requirePaths] = list.elements.filter_map { |one| literal(one) } if list.is_a?(Prism::ArrayNode)
  end
end
