# frozen_string_literal: true

# What comes with Ruby itself.
module Library
  def self.describe
    core = modules
    globals = global_variables
    require 'rbconfig'
    files = Dir.glob('**/*.rb', base: RbConfig::CONFIG['rubylibdir'])
    { core:, globals:, features: files.map { |file| file.delete_suffix('.rb') } }
  end

  # The constants of each built-in module, inherited ones too, by the module's name.
  def self.modules
    found = { 'Object' => Object.constants - [:Library] }
    open = found['Object'].map { |name| [name.to_s, Object, name] }
    open.each do |path, owner, name|
      next if owner.autoload?(name)

      value = owner.const_get(name)
      next unless value.is_a?(Module) && value.name == path && !found.key?(path)

      found[path] = value.constants
      open.concat(value.constants(false).map { |inner| ["#{path}::#{inner}", value, inner] })
    end
    found
  end
end
