"""The routes, one topic a module. `create_app` registers each module's `blueprint`."""
