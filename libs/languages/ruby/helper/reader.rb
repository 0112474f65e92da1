# frozen_string_literal: true

require_relative 'calls'
require_relative 'constants'
require_relative 'names'
require_relative 'paths'

# Walks one file, and gathers what the other files are not needed for.
class Reader < Prism::Visitor
  include Names
  include Constants
  include Calls

  LISTS = %i[loads pathEdits declarations constants mixins setters definitions answers uses].freeze

  attr_reader :facts

  def initialize(source, file, wants_names)
    super()
    @source = source
    @file = file
    @wants_names = wants_names
    @paths = Paths.new(source, file) { |node| scopes_of(node) }
    @facts = LISTS.to_h { |name| [name, []] }
    @indexes = {}.compare_by_identity
    @scopes = [{}]
    # The methods and blocks that are open in the nearest class. `@later` tells of any at all.
    @deferred = 0
    visit(source.tree)
  end

  private

  def scopes_of(node)
    return [[@scopes[-1 - node.depth].object_id]] if node.respond_to?(:depth)

    Enumerator.produce(@scope) { |scope| @facts[:declarations][scope][:scope] }.take_while(&:itself) << nil
  end

  def within(name)
    outer = @container
    @container = outer ? "#{outer}.#{name}" : name
    yield
    @container = outer
  end

  # Code with variables of its own, which may run at any later time.
  def later
    outer = @later
    @later = true
    @deferred += 1
    @scopes << {}
    yield
    @scopes.pop
    @deferred -= 1
    @later = outer
  end
end
