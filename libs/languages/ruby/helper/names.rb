# frozen_string_literal: true

# The part of `Reader` that is about the names that one file can answer for: all but constants.
module Names
  PARAMETERS = %i[required optional rest block keyword_rest required_keyword optional_keyword].freeze
  ASSIGNMENTS = %i[write target and_write or_write operator_write].freeze
  METHOD = /\A[[:alpha:]_[:^ascii:]]/

  PARAMETERS.each do |kind|
    define_method(:"visit_#{kind}_parameter_node") do |node|
      offset = %i[rest block keyword_rest].include?(kind) ? node.name_loc&.start_offset : node.start_offset
      declare_local(node.name, offset, 'parameter') if node.name
      visit_child_nodes(node)
    end
  end

  ASSIGNMENTS.each do |kind|
    define_method(:"visit_local_variable_#{kind}_node") do |node|
      local(node, 'write')
      visit_child_nodes(node)
      @paths.assign(node, kind == :write && @deferred.zero? ? node.value : nil)
    end
  end

  { instance: 'receiver', class: 'receiver', global: 'dynamic' }.each do |owner, reason|
    [:read, *ASSIGNMENTS].each do |kind|
      define_method(:"visit_#{owner}_variable_#{kind}_node") do |node|
        answer = owner == :global && LIBRARY[:globals].include?(node.name) ? 'external' : reason
        use(node.name, node.start_offset, kind == :read ? 'read' : 'write', answer)
        visit_child_nodes(node)
      end
    end
  end

  %i[target and_write or_write operator_write].each do |kind|
    define_method(:"visit_call_#{kind}_node") do |node|
      message(node, 'write')
      visit_child_nodes(node)
    end
  end

  # What stands before a trailing `if` declares its variables first.
  %i[if unless while until].each do |kind|
    define_method(:"visit_#{kind}_node") { |node| node.compact_child_nodes.sort_by(&:start_offset).each { visit(_1) } }
  end

  def visit_local_variable_read_node(node) = local(node, 'read')

  def visit_block_local_variable_node(node) = declare_local(node.name, node.start_offset, 'variable')

  def visit_def_node(node)
    visit(node.receiver)
    name = @source.text(node.name)
    define(name, node.name_loc.start_offset, @container || node.receiver ? 'method' : 'function')
    within(name) { later { [node.parameters, node.body].each { |child| visit(child) } } }
  end

  def visit_block_node(node) = later { visit_child_nodes(node) }

  alias visit_lambda_node visit_block_node

  private

  def message(node, role)
    return unless @wants_names && (place = node.message_loc)

    name = place.slice
    use(name, place.start_offset, role, 'receiver') if METHOD.match?(@source.text(name))
  end

  # Prism has told which scope a variable belongs to. Its first assignment defines it.
  def local(node, role)
    return unless @wants_names

    scope = @scopes[-1 - node.depth]
    offset = node.start_offset
    return declare_local(node.name, offset, 'variable', scope) if role == 'write' && !scope.key?(node.name)

    use(node.name, offset, role, scope[node.name] || 'unbound') unless node.name.match?(/\A_\d\z/)
  end

  # The group of a pattern can declare a variable at a place that does not spell it.
  def declare_local(name, offset, kind, scope = @scopes.last)
    return unless @wants_names

    place = define(@source.text(name), offset, kind, local: true) if @source.written?(name, offset)
    scope[name] ||= place ? { targets: [[@file, *place]] } : 'dynamic'
  end

  def define(name, offset, kind, local: false, full: name)
    return unless @wants_names

    place = @source.place(offset)
    @facts[:definitions] << [*place, name, [@container, full].compact.join('.'), kind, local]
    place
  end

  def use(name, offset, role, answer)
    return unless @wants_names

    index = (@indexes[answer] ||= (@facts[:answers] << answer).size - 1)
    @facts[:uses] << @source.place(offset).push(@source.text(name), @container, role, index)
  end
end
