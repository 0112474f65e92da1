# frozen_string_literal: true

# The part of `Reader` that lists where constants are declared and named. `facts.ts` has the format.
module Constants
  MAKERS = { Class: :new, Module: :new, Struct: :new, Data: :define }.freeze

  def visit_constant_read_node(node) = constant(node, 'read')

  alias visit_constant_path_node visit_constant_read_node

  def visit_class_node(node)
    is_class = node.is_a?(Prism::ClassNode)
    base = constant(node.superclass, 'inherit') if is_class && node.superclass
    kind = is_class ? 'class' : 'module'
    start = node.body&.start_offset || node.end_offset
    scope = declare(node.constant_path, kind, start, base:, isWrapper: base.nil? && wrapper?(node.body))
    within(written(node.constant_path)) { open_scope(scope, node.body) }
  end

  alias visit_module_node visit_class_node

  def visit_singleton_class_node(node)
    owner = node.expression.is_a?(Prism::SelfNode) ? own_self : constant(node.expression, 'read')
    @facts[:declarations] << { kind: 'singleton', scope: @scope, owner: }
    open_scope(@facts[:declarations].size - 1, node.body)
  end

  %i[write or_write and_write operator_write].each do |kind|
    define_method(:"visit_constant_#{kind}_node") do |node|
      assign(node, node, kind)
      @paths.assign(node, kind == :write ? node.value : nil)
    end
    define_method(:"visit_constant_path_#{kind}_node") { |node| assign(node.target, node, kind) }
  end

  def visit_constant_target_node(node) = declare(node, 'variable', node.end_offset)

  alias visit_constant_path_target_node visit_constant_target_node

  private

  def constant?(node) = node.is_a?(Prism::ConstantReadNode) || node.is_a?(Prism::ConstantPathNode)

  def path?(node) = node.is_a?(Prism::ConstantPathNode) || node.is_a?(Prism::ConstantPathTargetNode)

  def offset_of(node) = path?(node) ? node.name_loc.start_offset : node.start_offset

  def written(node)
    name = @source.text(node.name)
    path?(node) && constant?(node.parent) ? "#{written(node.parent)}.#{name}" : name
  end

  # In a method or a block, only running shows what `self` is.
  def own_self = @deferred.zero? ? 'self' : 'computed'

  def owner_of(node)
    return unless path?(node)
    return 'top' unless node.parent

    node.parent.is_a?(Prism::SelfNode) ? own_self : constant(node.parent, 'read', prefix: true)
  end

  # Reads any expression, and gives the index of the constant if it is one.
  def constant(node, role, prefix: false)
    return visit(node).then { 'computed' } unless constant?(node)

    mention(@source.text(node.name), offset_of(node), role, owner_of(node), prefix)
  end

  def mention(name, offset, role, owner, prefix)
    row = @source.place(offset).push(name, @container, role, @scope, owner, @later ? nil : offset, prefix)
    (@facts[:constants] << row).size - 1
  end

  def declare(node, kind, start, **more)
    name = @source.text(node.name)
    owner = owner_of(node)
    define(name, offset_of(node), kind, full: written(node))
    place = @source.place(offset_of(node))
    @facts[:declarations] << { kind:, name:, place:, scope: @scope, owner:, start:, **more }.compact
    @facts[:declarations].size - 1
  end

  def assign(target, node, kind)
    value = node.value
    more = constant?(value) ? { sameAs: constant(value, 'read') } : read_value(value)
    declare(target, 'variable', node.end_offset, **(kind == :write ? more : {}))
  end

  # `Class.new(Base)` and its kin make a class that constants can be put in.
  def read_value(node)
    maker = node.receiver if node.is_a?(Prism::CallNode)
    return visit(node).then { {} } unless maker.is_a?(Prism::ConstantReadNode) && MAKERS[maker.name] == node.name

    first, *rest = node.arguments&.arguments
    visit(maker)
    message(node, 'call')
    base = constant(first, 'inherit') if maker.name == :Class && first
    [(first unless base), *rest, node.block].each { |child| visit(child) }
    { isMade: true, base: }
  end

  # It only opens a namespace for the classes inside.
  def wrapper?(body)
    body.is_a?(Prism::StatementsNode) &&
      body.body.all? { |node| node.is_a?(Prism::ClassNode) || node.is_a?(Prism::ModuleNode) }
  end

  def open_scope(scope, body)
    outer = [@scope, @deferred]
    @scope = scope
    @deferred = 0
    @scopes << {}
    visit(body)
    @scopes.pop
    @scope, @deferred = outer
  end
end
