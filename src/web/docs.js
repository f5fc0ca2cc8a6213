// Starts Swagger UI on the service's own spec.

/** @type {(options: Record<string, unknown>) => void} */
const startSwaggerUi = Reflect.get(window, "SwaggerUIBundle");

startSwaggerUi({
  url: new URL("openapi.yaml", document.baseURI).href,
  dom_id: "#swagger-ui",
  tryItOutEnabled: true,
  defaultModelExpandDepth: 3,
  // The default would send the spec's address to another host.
  validatorUrl: null,
});
